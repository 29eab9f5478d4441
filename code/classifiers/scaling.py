"""Standardizing features with the statistics of the training set."""

from dataclasses import dataclass

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_features, check_names, column_names


@dataclass(frozen=True)
class Standardizer:
    """Each training column's mean and standard deviation (`spread`)."""

    mean: Array
    spread: Array
    names: tuple | None = None  # of the columns, if they had names

    @classmethod
    def fit(cls, X: Array) -> "Standardizer":
        """Compute the means and standard deviations of X, shape (B, N)."""
        names, X = column_names(X), check_features(X)
        # Sum in float64: over many rows, float32 loses the small digits.
        mean, spread = X.mean(axis=0, dtype=float), X.std(axis=0, dtype=float)
        # A constant column has standard deviation 0: divide it by 1.
        spread[np.ptp(X, axis=0) == 0] = 1
        return cls(mean.astype(X.dtype), spread.astype(X.dtype), names)

    def __call__(self, X: Array) -> Array:
        """Shift and scale any data by the training statistics."""
        check_names(X, self.names)
        X = check_features(X, columns=len(self.mean))
        return (X - self.mean) / self.spread
