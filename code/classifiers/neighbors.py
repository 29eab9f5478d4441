"""Distances between examples, and k-nearest neighbors (chapter 17)."""

from collections.abc import Callable

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_count, check_features, check_labels

#: The most pairs of a query and an example that are held at once.
PAIRS = 2**20


def squared_distances(X: Array, Z: Array) -> Array:
    """Squared distances (len(X), len(Z)) between the rows of X and of Z."""
    # A shift changes no distance. Far from the origin, the three terms
    # would be huge, and rounding would swamp their small sum.
    origin = Z[0].astype(float)
    X, Z = X - origin, Z - origin
    squares = -2 * X @ Z.T
    squares += (X**2).sum(axis=1)[:, None]
    squares += (Z**2).sum(axis=1)
    return np.maximum(squares, 0, out=squares)  # Rounding can give -1e-16.


def vote(X: Array, labels: Integers, queries: Array, k: int) -> Array:
    """Each class's share (Q, M) of the k rows of X nearest each query."""
    distances = squared_distances(queries, X)  # shape (Q, B)
    nearest = np.argpartition(distances, k - 1, axis=1)[:, :k]
    classes = range(labels.max() + 1)
    counts = [(labels[nearest] == m).sum(axis=1) for m in classes]
    return np.column_stack(counts) / k


def vote_shares(X: Array, labels: Integers, queries: Array, k: int) -> Array:
    """`vote`, with its input checked and a limit on its memory.

    There is a column for each class up to the largest label. If several
    examples tie for the last of the k places, any of them may get it.
    """
    X = check_features(X, dtype=float)
    labels = check_labels(labels, rows=len(X))
    queries = check_features(queries, columns=X.shape[1])
    check_count("k", k)
    if k > len(X):
        raise ValueError(f"k is {k}, but there are only {len(X)} examples")
    return in_blocks(lambda rows: vote(X, labels, rows, k), queries, len(X))


def predict(X: Array, labels: Integers, queries: Array, k: int) -> Integers:
    """The label (Q,) with the most votes. A tie goes to the lowest."""
    return vote_shares(X, labels, queries, k).argmax(axis=1)


def in_blocks(
    answer: Callable[[Array], Array], queries: Array, examples: int
) -> Array:
    """``answer(queries)``, computed for a few queries at a time.

    `examples` is the number of examples that each query is compared with.
    """
    size = max(1, PAIRS // examples)
    starts = range(0, len(queries), size)
    return np.concatenate([answer(queries[i : i + size]) for i in starts])
