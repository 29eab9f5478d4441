"""Principal component analysis (chapter 22)."""

from dataclasses import dataclass

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_count, check_features


def covariance(X: Array) -> Array:
    """The covariance matrix (N, N) of X (B, N), dividing by B."""
    X = check_features(X)
    centered = X - X.mean(axis=0, dtype=float)
    return centered.T @ centered / len(X)


@dataclass(frozen=True)
class PCA:
    """The mean of a dataset, and its first d principal components."""

    mean: Array  # (N,)
    W: Array  # (d, N), with a unit eigenvector in each row
    variances: Array  # (d,), their eigenvalues, largest first

    @classmethod
    def fit(cls, X: Array, d: int) -> "PCA":
        """Find d components of X, shape (B, N)."""
        X = _check_components(X, d)
        mean = X.mean(axis=0, dtype=float)
        _, s, Vt = np.linalg.svd(X - mean, full_matrices=False)
        # Either sign is right. Make each row's largest entry positive.
        largest = Vt[range(d), np.abs(Vt[:d]).argmax(axis=1)]
        W = Vt[:d] * np.sign(largest)[:, None]
        return cls(mean, W, s[:d] ** 2 / len(X))

    def project(self, X: Array) -> Array:
        """The coordinates (B, d) of X (B, N) along the components."""
        X = check_features(X, columns=len(self.mean))
        return (X - self.mean) @ self.W.T

    def reconstruct(self, H: Array) -> Array:
        """The points (B, N) that have the coordinates H (B, d)."""
        H = check_features(H, columns=len(self.W))
        return self.mean + H @ self.W


def _check_components(X: Array, d: int) -> Array:
    check_count("d", d)
    X = check_features(X)
    if d > min(X.shape):
        raise ValueError(
            f"X of shape {X.shape} has at most {min(X.shape)} components, "
            f"not {d}; lower d"
        )
    return X
