"""Choosing a model, and scoring the choice by nested cross-validation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from classifiers.arrays import Array, Integers
from classifiers.metrics import accuracy, confusion_matrix
from classifiers.tables.folds import FOLDS, deal_folds, find_groups
from classifiers.tables.models import candidates, make_encoder
from classifiers.uncertainty import wilson_interval

#: Under each model's name, its probabilities for some rows: (rows, M).
Forecasts = dict[str, Array]


def forecast(
    X: pd.DataFrame, labels: Integers, held: np.ndarray, seed: int
) -> Forecasts:
    """Fit everything without the `held` rows, then predict those rows."""
    encoder = make_encoder(X[~held])
    training = encoder.fit_transform(X[~held])
    test = encoder.transform(X[held])
    forecasts = {}
    for name, model in candidates(len(training), seed).items():
        model.fit(training, labels[~held])
        # A class that training never saw keeps the probability 0.
        Y: Array = np.zeros((len(test), labels.max() + 1))
        Y[:, model.classes_] = model.predict_proba(test)
        forecasts[name] = Y
    return forecasts


def row_losses(Y: Array, labels: Integers) -> Array:
    """Each row's cross-entropy, capped so that no one row dominates."""
    return -np.log(Y[np.arange(len(Y)), labels].clip(min=1e-4))


@dataclass
class Evaluation:
    """Predictions for every row, from models not trained on that row."""

    labels: Integers
    groups: Integers
    forecasts: Forecasts  # each model's own, (B, M)
    choices: list[str]  # the model that the other folds chose for each fold
    Y: Array  # the probabilities that those choices gave, (B, M)

    @property
    def losses(self) -> dict[str, float]:
        """Each model's mean cross-entropy."""
        return {
            name: float(row_losses(Y, self.labels).mean())
            for name, Y in self.forecasts.items()
        }

    @property
    def chosen(self) -> str:
        """The model with the lowest cross-entropy over all of the folds."""
        return min(self.losses, key=self.losses.__getitem__)

    @property
    def accuracy(self) -> float:
        """The accuracy of the whole procedure, model selection included."""
        return accuracy(self.Y.argmax(axis=1), self.labels)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for the accuracy. Identical rows count once."""
        total = int(self.groups.max()) + 1
        return wilson_interval(round(self.accuracy * total), total)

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
    progress: Callable[[list], Iterable] = iter,
) -> list[str]:
    """For each fold, the model that does best among the other folds."""
    losses = [dict.fromkeys(candidates(len(X)), 0.0) for _ in range(FOLDS)]
    for j, k in progress(list(combinations(range(FOLDS), 2))):
        held = (folds == j) | (folds == k)
        for name, Y in forecast(X, labels, held, seed).items():
            loss = row_losses(Y, labels[held])
            # One fit serves twice: fold j helps to choose for k, and k for j.
            losses[k][name] += loss[folds[held] == j].sum()
            losses[j][name] += loss[folds[held] == k].sum()
    return [min(loss, key=loss.__getitem__) for loss in losses]


def evaluate(
    X: pd.DataFrame,
    labels: Integers,
    seed: int = 0,
    progress: Callable[[list], Iterable] = iter,
) -> Evaluation:
    """Score three models and the choice of one by nested cross-validation."""
    groups = find_groups(X)
    folds = deal_folds(groups, labels, seed)
    choices = choose_for_folds(X, labels, folds, seed, progress)
    Y: Array = np.empty((len(X), labels.max() + 1))
    forecasts = {name: np.empty_like(Y) for name in candidates(len(X))}
    for k in progress(list(range(FOLDS))):
        held = folds == k
        for name, part in forecast(X, labels, held, seed).items():
            forecasts[name][held] = part
        Y[held] = forecasts[choices[k]][held]
    return Evaluation(labels, groups, forecasts, choices, Y)
