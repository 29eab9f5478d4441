"""Checks on the input to regression, whose labels are real numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.input_checks import check_features


def check_real_labels(
    labels: ArrayLike, rows: int | None = None, name: str = "labels"
) -> Array:
    """One finite float64 for each example, with shape (rows,)."""
    try:
        values = np.asarray(labels, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers: {error}") from None
    if values.ndim != 1 or rows not in (None, len(values)):
        raise ValueError(
            f"{name} must have shape ({'B' if rows is None else rows},), "
            f"one for each example, not {values.shape}"
        )
    if len(values) == 0:
        raise ValueError(f"there are no examples: {name} is empty")
    if not np.isfinite(values).all():
        row = np.flatnonzero(~np.isfinite(values))[0]
        raise ValueError(
            f"{name}[{row}] is {values[row]}, not a finite number"
        )
    return values


def check_real_dataset(X: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """X (B, N) and its labels (B,), both as finite float64."""
    X = check_features(X, dtype=np.float64)
    return X, check_real_labels(labels, len(X))


def check_predictions(y: ArrayLike, labels: ArrayLike) -> tuple[Array, Array]:
    """Predictions and labels of one shape (B,), so that neither broadcasts."""
    labels = check_real_labels(labels)
    return check_real_labels(y, len(labels), name="y"), labels


def check_weights(w: Array, X: Array) -> None:
    """Refuse weights that are not (N,), since a column would broadcast."""
    if np.ndim(X) != 2 or np.shape(w) != np.shape(X)[1:]:
        raise ValueError(
            "w must have shape (N,) and X (B, N), "
            f"not {np.shape(w)} and {np.shape(X)}"
        )


def rounding_level(X: Array) -> float:
    """The fraction of the variation in X (B, N) that rounding could explain.

    Centering keeps the rounding errors of the original numbers, so the
    fraction grows with their distance from zero. It is 1 if X is constant.
    """
    size, spread = np.abs(X).max(), np.abs(X - X[0]).max()
    if spread == 0:
        return 1.0
    # The first term is lstsq's default. The error of a mean grows roughly
    # with the square root of the number of terms, and 8 leaves some room.
    terms = max(X.shape)
    roundings = terms + 8 * np.sqrt(terms) * size / spread
    return float(np.finfo(X.dtype).eps * roundings)


@contextmanager
def check_descent(rate: float) -> Iterator[None]:
    """Report an overflow during training as too large a learning rate."""
    try:
        with np.errstate(over="raise", invalid="raise"):
            yield
    except FloatingPointError:
        raise ValueError(
            f"training diverged at rate={rate}; standardize the features, "
            "or lower the learning rate"
        ) from None
