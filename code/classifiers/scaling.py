"""Standardization: the same shift and scale for every later example."""

from dataclasses import dataclass

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_features


@dataclass(frozen=True)
class Standardizer:
    """Remembers the mean and spread of each training column."""

    mean: Array
    spread: Array

    @classmethod
    def fit(cls, X: Array) -> "Standardizer":
        """Measure the columns of the training data X, shape (B, N)."""
        X = check_features(X)
        # Sum in float64: over many rows, float32 loses the small digits.
        mean, spread = X.mean(axis=0, dtype=float), X.std(axis=0, dtype=float)
        # A constant column has no spread to divide by.
        spread[np.ptp(X, axis=0) == 0] = 1
        return cls(mean.astype(X.dtype), spread.astype(X.dtype))

    def __call__(self, X: Array) -> Array:
        """Shift and scale any data by the training statistics."""
        X = check_features(X, columns=len(self.mean))
        return (X - self.mean) / self.spread
