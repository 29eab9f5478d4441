"""Checks on input, with errors that name the value and how to fix it."""

import math
from collections.abc import Sequence
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from classifiers.arrays import Array, Integers


def check_positive(name: str, value: float) -> None:
    """Refuse anything but a finite number above zero."""
    if not (isinstance(value, Real) and 0 < value < math.inf):
        raise ValueError(f"{name} must be a positive number, not {value!r}")


def check_between(name: str, value: float, low: float, high: float) -> None:
    """Refuse a number unless low <= value < high."""
    if not (isinstance(value, Real) and low <= value < high):
        raise ValueError(
            f"{name} must be at least {low} and below {high}, not {value!r}"
        )


def check_count(name: str, value: int, least: int = 1) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if not (isinstance(value, Integral) and value >= least):
        raise ValueError(
            f"{name} must be a whole number of at least {least}, not {value!r}"
        )


def check_sizes(sizes: Sequence[int]) -> None:
    """Refuse layer sizes that do not lead from inputs to classes."""
    check_count("the number of sizes", len(sizes), least=2)
    for size in sizes:
        check_count("a layer's size", size)
    check_count("the number of classes", sizes[-1], least=2)


def check_features(
    X: ArrayLike, columns: int | None = None, dtype: DTypeLike | None = None
) -> Array:
    """X as finite floats of shape (B, N), copied only to change its type.

    Without a `dtype`, float32 stays float32 and all else becomes float64.
    """
    X = np.asarray(X)
    if X.ndim != 2:
        raise ValueError(
            f"X must have one row per example, shape (B, N), not {X.shape}"
        )
    if X.size == 0:
        raise ValueError(f"X is empty: its shape is {X.shape}")
    if columns is not None and X.shape[1] != columns:
        raise ValueError(
            f"X has {X.shape[1]} columns, but the model takes {columns}"
        )
    if dtype is None:
        dtype = np.float32 if X.dtype == np.float32 else np.float64
    with np.errstate(over="ignore"):  # Too large a number is reported below.
        floats: Array = X.astype(dtype, copy=False)
    # Any NaN or infinity shows in the extremes, which take no memory to find.
    if not np.isfinite([floats.min(), floats.max()]).all():
        row, column = np.argwhere(~np.isfinite(floats))[0]
        raise ValueError(
            f"X[{row}, {column}] is {X[row, column]}, not a finite "
            f"{floats.dtype}; fill it in or drop the row"
        )
    return floats


def column_names(X: object) -> tuple | None:
    """The names of a data frame's columns, or None for a plain array."""
    columns = getattr(X, "columns", None)
    return None if columns is None else tuple(columns)


def check_names(X: object, expected: tuple | None) -> None:
    """Refuse a data frame with other columns, or with them out of order."""
    names = column_names(X)
    if names is None or expected is None or names == expected:
        return
    unnamed = tuple(range(len(names)))  # as in a frame made from an array
    if set(names) == set(expected) or unnamed not in (names, expected):
        raise ValueError(
            f"X has the columns {list(names)}, but the training data had "
            f"{list(expected)}; pass X[{list(expected)}]"
        )


def check_labels(
    labels: ArrayLike, rows: int | None = None, classes: int | None = None
) -> Integers:
    """The labels as integers from 0 to classes - 1, with shape (rows,)."""
    labels = np.asarray(labels)
    if labels.ndim != 1 or rows not in (None, len(labels)):
        raise ValueError(
            f"labels must have shape ({'B' if rows is None else rows},), "
            f"one for each example, not {labels.shape}"
        )
    if len(labels) == 0:
        raise ValueError("there are no examples: labels is empty")
    if labels.dtype.kind not in "biu":
        for label in labels.tolist():
            if not (isinstance(label, Real) and label % 1 == 0):
                raise ValueError(_renumber(label, classes))
    labels = labels.astype(np.intp, copy=False)
    # Every training step comes here, and argmin has less overhead than min.
    lowest = labels.item(labels.argmin())
    highest = labels.item(labels.argmax())
    if lowest < 0:
        raise ValueError(_renumber(lowest, classes))
    if classes is not None and highest >= classes:
        raise ValueError(_renumber(highest, classes))
    return labels


def _renumber(label: object, classes: int | None) -> str:
    last = "M - 1" if classes is None else classes - 1
    return (
        f"label {label!r} is not a class number from 0 to {last}; "
        "np.unique(labels, return_inverse=True) renumbers labels"
    )


def check_dataset(
    X: ArrayLike,
    labels: ArrayLike,
    classes: int | None = None,
    columns: int | None = None,
    dtype: DTypeLike | None = None,
) -> tuple[Array, Integers]:
    """A dataset that can be trained on: it holds at least two classes."""
    X = check_features(X, columns, dtype)
    return X, check_training_labels(labels, len(X), classes)


def check_training_labels(
    labels: ArrayLike, rows: int, classes: int | None = None
) -> Integers:
    """`check_labels`, for labels that must hold at least two classes."""
    labels = check_labels(labels, rows, classes)
    if labels.min() == labels.max():
        raise ValueError(
            f"every label is {labels[0]}; training needs at least two classes"
        )
    return labels
