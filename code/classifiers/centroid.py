"""The nearest-centroid classifier (chapter 1)."""

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_dataset, check_features


def squared_distances(X: Array, points: Array) -> Array:
    """Squared distances (B, M) from the rows of X (B, N) to points (M, N)."""
    return np.column_stack([((X - p) ** 2).sum(axis=1) for p in points])


def centroids(X: Array, labels: Integers) -> Array:
    """The mean of each class's examples, shape (M, N)."""
    X, labels = check_dataset(X, labels)
    counts = np.bincount(labels)
    if counts.min() == 0:
        raise ValueError(f"class {counts.argmin()} has no examples")
    return np.array([X[labels == m].mean(axis=0) for m in range(len(counts))])


def nearest(means: Array, X: Array) -> Integers:
    """For each row of X, the class whose mean is closest, shape (B,)."""
    X = check_features(X, columns=means.shape[1])
    return squared_distances(X, means).argmin(axis=1)
