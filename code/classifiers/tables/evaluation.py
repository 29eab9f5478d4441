"""Choosing a model, and scoring the choice by nested cross-validation."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import ConvergenceWarning

from classifiers.arrays import Array, Integers
from classifiers.metrics import accuracy, confusion_matrix
from classifiers.tables.encoding import Encoder, Inputs
from classifiers.tables.folding.plans import Plan, at_random
from classifiers.tables.interval import grouped_interval
from classifiers.tables.models import candidates, make_encoder

#: Under each model's name, its probabilities for some rows: (rows, M).
Forecasts = dict[str, Array]
#: The built-in `map`, or `Workers.map` to use several cores.
Map = Callable[[Callable, Iterable], Iterator]

#: The inner folds choose on a sample of a larger table.
ROWS_TO_CHOOSE = 10_000


class Round(Forecasts):
    """One round's forecasts, with the encoder and models that made them."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.models: dict[str, BaseEstimator] = {}


def fit_quietly(
    model: BaseEstimator, inputs: Inputs, labels: Integers
) -> BaseEstimator:
    """Fit a model, even if the folds have left it only one class."""
    if np.ptp(labels) == 0:
        model = DummyClassifier()
    # A model that stops short of the minimum is judged like any other.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(inputs, labels)


def forecast(
    X: pd.DataFrame, labels: Integers, held: np.ndarray, seed: int
) -> Round:
    """Fit everything without the `held` rows, then predict those rows."""
    rest = X[~held]
    encoder = make_encoder(rest)
    training = encoder.fit_transform(rest)
    test = encoder.transform(X[held])
    forecasts = Round(encoder)
    for name, model in candidates(len(rest), seed).items():
        model = fit_quietly(model, training, labels[~held])
        # A class that training never saw keeps the probability 0.
        Y: Array = np.zeros((np.sum(held), labels.max() + 1))
        Y[:, model.classes_] = model.predict_proba(test)
        forecasts[name], forecasts.models[name] = Y, model
    return forecasts


def row_losses(Y: Array, labels: Integers) -> Array:
    """Each row's cross-entropy, capped so that no one row dominates."""
    return -np.log(Y[np.arange(len(Y)), labels].clip(min=1e-4))


def mean_losses(forecasts: Forecasts, labels: Integers) -> dict[str, float]:
    """Each model's mean cross-entropy."""
    return {
        name: float(row_losses(Y, labels).mean())
        for name, Y in forecasts.items()
    }


def lowest_loss(forecasts: Forecasts, labels: Integers) -> str:
    """The name of the model with the lowest cross-entropy."""
    losses = mean_losses(forecasts, labels)
    return min(losses, key=losses.__getitem__)


@dataclass
class Evaluation:
    """Predictions for every row, from models not trained on that row."""

    labels: Integers
    plan: Plan
    forecasts: Forecasts  # each model's own, (B, M)
    choices: list[str]  # the model that the other folds chose for each fold
    Y: Array  # the probabilities that those choices gave, (B, M)
    rounds: list[Round]  # for each fold, what was fitted without it

    @property
    def folds(self) -> Integers:
        """Each row's fold."""
        return self.plan.folds

    @property
    def groups(self) -> Integers:
        """Each row's group of related rows."""
        return self.plan.groups

    @property
    def losses(self) -> dict[str, float]:
        """Each model's mean cross-entropy."""
        return mean_losses(self.forecasts, self.labels)

    @property
    def chosen(self) -> str:
        """The model with the lowest cross-entropy over all of the folds."""
        return lowest_loss(self.forecasts, self.labels)

    @property
    def accuracy(self) -> float:
        """The accuracy of the whole procedure, model selection included."""
        return accuracy(self.Y.argmax(axis=1), self.labels)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the accuracy. It counts groups, not rows."""
        right = self.Y.argmax(axis=1) == self.labels
        return grouped_interval(right, self.labels, self.groups)

    @property
    def baseline(self) -> float:
        """The fraction of rows in the largest class."""
        return float(np.bincount(self.labels).max() / len(self.labels))

    @property
    def confusion(self) -> Integers:
        """Counts (M, M): a row per true class, a column per prediction."""
        predicted = self.Y.argmax(axis=1)
        return confusion_matrix(predicted, self.labels, self.Y.shape[1])


def choose_for_folds(
    X: pd.DataFrame,
    labels: Integers,
    folds: Integers,
    seed: int,
    *,
    run: Map = map,
) -> list[str]:
    """For each fold, the model that does best among the other folds."""
    K = folds.max() + 1
    losses = [dict.fromkeys(candidates(len(X)), 0.0) for _ in range(K)]
    pairs = list(combinations(range(K), 2))
    masks = [(folds == j) | (folds == k) for j, k in pairs]
    rounds = run(partial(forecast, X, labels, seed=seed), masks)
    for (j, k), held, forecasts in zip(pairs, masks, rounds, strict=True):
        for name, Y in forecasts.items():
            loss = row_losses(Y, labels[held])
            # One fit serves twice: fold j helps to choose for k, and k for j.
            losses[k][name] += loss[folds[held] == j].sum()
            losses[j][name] += loss[folds[held] == k].sum()
    return [min(loss, key=loss.__getitem__) for loss in losses]


def outer_rounds(
    X: pd.DataFrame, labels: Integers, folds: Integers, seed: int, run: Map
) -> Iterator[Round]:
    """A `forecast` for each fold."""
    masks = [folds == k for k in range(folds.max() + 1)]
    return run(partial(forecast, X, labels, seed=seed), masks)


def in_row_order(parts: list[Array], folds: Integers) -> Array:
    """The probabilities (B, M) of every row, from those of each fold."""
    Y: Array = np.empty((len(folds), parts[0].shape[1]))
    for k, part in enumerate(parts):
        Y[folds == k] = part
    return Y


def by_model(rounds: list[Round], folds: Integers) -> Forecasts:
    """Each model's probabilities for every row, from each fold's round."""
    return {
        name: in_row_order([each[name] for each in rounds], folds)
        for name in rounds[0]
    }


def cross_validate(
    X: pd.DataFrame,
    labels: Integers,
    folds: Integers,
    seed: int,
    *,
    run: Map = map,
) -> Forecasts:
    """Each model's out-of-fold probabilities for every row."""
    return by_model(list(outer_rounds(X, labels, folds, seed, run)), folds)


def evaluate(
    X: pd.DataFrame,
    labels: Integers,
    seed: int = 0,
    *,
    plan: Plan | None = None,
    run: Map = map,
) -> Evaluation:
    """Score the models and the choice of one by nested cross-validation.

    Without a `plan`, the folds are random.
    """
    plan = plan or at_random(X, labels, seed)
    folds, few = plan.folds, sample(plan.folds, seed)
    # These take the longest, so on several cores they should start first.
    outer = outer_rounds(X, labels, folds, seed, run)
    choices = choose_for_folds(
        X.iloc[few], labels[few], folds[few], seed, run=run
    )
    rounds = list(outer)
    parts = [rounds[k][name] for k, name in enumerate(choices)]
    forecasts, Y = by_model(rounds, folds), in_row_order(parts, folds)
    return Evaluation(labels, plan, forecasts, choices, Y, rounds)


def sample(folds: Integers, seed: int) -> Integers:
    """The numbers of about `ROWS_TO_CHOOSE` rows at most, from every fold."""
    order = np.random.default_rng(seed).permutation(len(folds))
    firsts = np.unique(folds, return_index=True)[1]
    return np.union1d(order[:ROWS_TO_CHOOSE], firsts)
