"""Linear regression by least squares, and its scores (chapter 21).

The labels are real numbers here. A model is a pair (w, b), and its
predictions are ``X @ w + b``.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.input_checks import check_count, check_positive
from classifiers.regression_checks import (
    check_descent,
    check_predictions,
    check_real_dataset,
    check_real_labels,
    check_weights,
    rounding_level,
)

#: From w, b, X and the labels, a loss's gradient with respect to w and b.
Gradient = Callable[[Array, float, Array, Array], tuple[Array, float]]


def least_squares(X: Array, labels: Array) -> tuple[Array, float]:
    """The w (N,) and b with the least squared error on X (B, N).

    Where many weight vectors fit equally well, w is the shortest.
    """
    X, labels = check_real_dataset(X, labels)
    means, mean_label = X.mean(axis=0), labels.mean()
    cutoff = rounding_level(X)  # Smaller variations in X count as zero.
    if cutoff >= 1:  # No feature varies.
        return np.zeros(X.shape[1]), float(mean_label)
    w = np.linalg.lstsq(X - means, labels - mean_label, rcond=cutoff)[0]
    return w, float(mean_label - means @ w)


def gradient(
    w: Array, b: float, X: Array, labels: Array
) -> tuple[Array, float]:
    """The gradient of half the mean squared error, for w (N,) and b."""
    check_weights(w, X)
    errors = X @ w + b - check_real_labels(labels, len(X))  # shape (B,)
    return errors @ X / len(X), float(errors.mean())


def huber_gradient(
    w: Array, b: float, X: Array, labels: Array, limit: float
) -> tuple[Array, float]:
    """The gradient of the mean Huber loss, for w (N,) and b."""
    check_weights(w, X)
    check_positive("limit", limit)
    errors = X @ w + b - check_real_labels(labels, len(X))
    errors = np.clip(errors, -limit, limit)
    return errors @ X / len(X), float(errors.mean())


def descend(
    gradient: Gradient, X: Array, labels: Array, rate: float, steps: int
) -> tuple[Array, float]:
    """Run gradient descent from zero, and return w (N,) and b."""
    X, labels = check_real_dataset(X, labels)
    check_positive("rate", rate)
    check_count("steps", steps, least=0)

    w, b = np.zeros(X.shape[1]), 0.0
    with check_descent(rate):  # Turns an overflow into a clear error.
        for _ in range(steps):
            dw, db = gradient(w, b, X, labels)
            w, b = w - rate * dw, b - rate * db
    return w, b


def rmse(y: ArrayLike, labels: ArrayLike) -> float:
    """The root mean squared error of the predictions y (B,)."""
    y, labels = check_predictions(y, labels)
    return float(np.sqrt(np.mean((labels - y) ** 2)))


def r_squared(y: ArrayLike, labels: ArrayLike) -> float:
    """One minus the mean squared error over the variance of the labels."""
    y, labels = check_predictions(y, labels)
    if np.ptp(labels) == 0:
        raise ValueError("R squared is undefined: all the labels are equal")
    return float(1 - np.mean((labels - y) ** 2) / labels.var())


def powers(x: Array, degree: int) -> Array:
    """The columns x, x**2, ..., x**degree, shape (B, degree), from x (B,)."""
    check_count("degree", degree)
    x = check_real_labels(x, name="x")
    return x[:, None] ** np.arange(1, degree + 1)
