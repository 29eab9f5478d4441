"""The search for a decision tree's best split (chapter 18)."""

from typing import NamedTuple

import numpy as np

from classifiers.arrays import Array, Integers


class Split(NamedTuple):
    """The test ``x[feature] <= threshold``, and the impurity it removes."""

    feature: int
    threshold: float
    gain: float


#: What a leaf has in place of a split.
NO_SPLIT = Split(feature=-1, threshold=0.0, gain=0.0)


def split_gains(targets: Array, order: Integers) -> Array:
    """The gain (S - 1, N) of each cut through each column of `order`.

    `targets` has shape (S, M), and a column of `order` (S, N) lists its rows
    as sorted by one feature. Row k - 1 is for the cut after k examples.
    """
    S = len(targets)
    k = np.arange(1.0, S)[:, None]
    centered = (column - column.sum() / S for column in targets.T)
    sums = (column[order[:-1]].cumsum(axis=0) for column in centered)
    return sum(left**2 for left in sums) / (k * (S - k))


def best_split(
    X: Array, targets: Array, features: Integers, leaf_size: int = 1
) -> Split:
    """The best split of X (S, N) on one of the columns in `features`."""
    if len(X) < 2 * leaf_size:
        return NO_SPLIT
    columns = X[:, features]
    values = np.sort(columns, axis=0)
    allowed = values[:-1] < values[1:]  # Equal values cannot be parted.
    allowed[: leaf_size - 1] = allowed[len(X) - leaf_size :] = False
    if not allowed.any():
        return NO_SPLIT
    gains = split_gains(targets, columns.argsort(axis=0))
    k, n = divmod(np.where(allowed, gains, -1).argmax(), len(features))
    return Split(features[n], midpoint(*values[k : k + 2, n]), gains[k, n])


def midpoint(low: float, high: float) -> float:
    """Halfway from `low` to `high`, and never rounded up to `high`."""
    middle = low / 2 + high / 2
    return middle if middle < high else low
