"""Scoring and recalibrating predicted probabilities (chapter 13)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers
from classifiers.datasets import check_priors
from classifiers.input_checks import check_count, check_features, check_labels
from classifiers.losses import cross_entropy_gradient
from classifiers.metrics import ratio
from classifiers.thresholds import check_scores


class Bins(NamedTuple):
    """Forecasts grouped by probability. An empty bin's means are NaN."""

    forecast: Array  # the mean probability in each bin
    observed: Array  # the fraction of its events that happened
    counts: Integers


def reliability_bins(p: Array, happened: Integers, bins: int = 10) -> Bins:
    """Group forecasts p (B,) of events (B,) into bins of equal width."""
    p, happened = check_forecasts(p, happened, bins)
    which = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    counts = np.bincount(which, minlength=bins)
    forecast = ratio(np.bincount(which, p, minlength=bins), counts)
    observed = ratio(np.bincount(which, happened, minlength=bins), counts)
    return Bins(forecast, observed, counts)


def expected_calibration_error(
    p: Array, happened: Integers, bins: int = 10
) -> float:
    """The ECE of forecasts p (B,) of events (B,), in bins of equal width."""
    p, happened = check_forecasts(p, happened, bins)
    which = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    # A bin's count times a difference of means is a difference of sums.
    return float(np.abs(np.bincount(which, p - happened)).sum() / len(p))


def brier_score(Y: Array, labels: Integers) -> float:
    """The mean squared distance from Y (B, M) to the one-hot labels."""
    errors = check_distributions(Y).copy()
    B, M = errors.shape
    errors[np.arange(B), check_labels(labels, rows=B, classes=M)] -= 1
    return float(np.sum(errors**2) / B)


def fit_temperature(logits: Array, labels: Integers) -> float:
    """The temperature T that minimizes the cross-entropy of ``logits / T``."""
    logits, labels = check_best_temperature(logits, labels)
    low, high = 1e-12, 1e12
    for _ in range(50):
        T = (low * high) ** 0.5
        gradient = cross_entropy_gradient(logits / T, labels)
        derivative = -np.vdot(gradient, logits) / T**2
        low, high = (T, high) if derivative < 0 else (low, T)
    return T


def shift_priors(Y: Array, old: ArrayLike, new: ArrayLike) -> Array:
    """Adjust probabilities Y (B, M) from `old` priors to `new` priors."""
    Y = check_distributions(Y)
    M = Y.shape[1]
    weighted = Y * check_priors(new, M) / check_priors(old, M)
    return weighted / weighted.sum(axis=1, keepdims=True)


def check_best_temperature(
    logits: ArrayLike, labels: ArrayLike
) -> tuple[Array, Integers]:
    """Refuse logits whose loss keeps falling as T nears 0 or infinity."""
    Z = check_features(logits, dtype=float)
    labels = check_labels(labels, rows=len(Z), classes=Z.shape[1])
    # Shifting a row changes no probability, and makes its largest logit 0.
    Z = Z - Z.max(axis=1, keepdims=True)
    true = Z[np.arange(len(Z)), labels]
    if true.mean() <= Z.mean():
        raise ValueError("no best T: the logits do no better than guessing")
    if not true.any():
        ties = ", apart from ties" if np.sum(Z == 0) > len(Z) else ""
        raise ValueError(
            f"no best T: the model makes no mistake on this data{ties}"
        )
    return Z, labels


def check_forecasts(
    p: ArrayLike, happened: ArrayLike, bins: int
) -> tuple[Array, Integers]:
    """A probability for each event, and whether the event happened."""
    check_count("bins", bins)
    p, happened = check_scores(p, happened)
    _check_range(p)
    return p, happened


def check_distributions(Y: ArrayLike) -> Array:
    """Y as rows of probabilities that each add up to 1."""
    Y = check_features(Y)
    _check_range(Y)
    totals = Y.sum(axis=1)
    row = np.abs(totals - 1).argmax()
    if abs(totals[row] - 1) > 1e-4:
        raise ValueError(f"row {row} adds up to {totals[row]:g}, not to 1")
    return Y


def _check_range(p: Array) -> None:
    for value in (p.min(), p.max()):
        if not 0 <= value <= 1:
            raise ValueError(f"{value:g} is not a probability; is it a logit?")
