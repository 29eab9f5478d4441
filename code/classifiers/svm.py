"""Support vector machines, for two classes or for more (chapter 17)."""

from dataclasses import dataclass

import numpy as np

from classifiers import smo
from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_dataset, check_features
from classifiers.kernels import Kernel
from classifiers.neighbors import in_blocks
from classifiers.perceptron import check_binary


@dataclass(frozen=True)
class SVM:
    """Support vectors, with a signed coefficient for each, and a bias."""

    kernel: Kernel
    vectors: Array  # a row for each support vector
    c: Array  # a row for each too; one-vs-rest has a column for each class
    b: Array | float

    def scores(self, X: Array) -> Array:
        """The weighted sums of the rows of X: (B,), or (B, M)."""
        X = check_features(X, columns=self.vectors.shape[1])
        return in_blocks(
            lambda rows: self.kernel(rows, self.vectors) @ self.c + self.b,
            X,
            examples=len(self.vectors),
        )

    def predict(self, X: Array) -> Integers:
        """The label (B,), counted from 0, of each row of X."""
        z = self.scores(X)
        return (z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)


def from_coefficients(
    kernel: Kernel, X: Array, c: Array, b: Array | float
) -> SVM:
    """The SVM with coefficients c, (B,) or (B, M), for the rows of X.

    It keeps only the rows that have a coefficient other than 0.
    """
    support = np.count_nonzero(c.reshape(len(X), -1), axis=1) > 0
    support[0] |= not support.any()  # Before any update, keep one row.
    return SVM(kernel, X[support], c[support], b)


def train(
    X: Array,
    labels: Integers,
    kernel: Kernel,
    C: float,
    tolerance: float = 1e-3,
) -> SVM:
    """An SVM for two classes, given as labels or as signs."""
    X, signs = check_binary(np.asarray(X, float), labels)
    c, b, _ = smo.solve(kernel(X, X), signs, C, tolerance)
    return from_coefficients(kernel, X, c, b)


def train_one_vs_rest(
    X: Array,
    labels: Integers,
    kernel: Kernel,
    C: float,
    tolerance: float = 1e-3,
) -> SVM:
    """An SVM with a score for each class, trained against all the others."""
    X, labels = check_dataset(X, labels, dtype=float)
    counts = np.bincount(labels)
    if counts.min() == 0:
        raise ValueError(f"class {counts.argmin()} has no examples")
    K = kernel(X, X)  # One Gram matrix serves every class.
    states = [
        smo.solve(K, np.where(labels == m, 1, -1), C, tolerance)
        for m in range(len(counts))
    ]
    c = np.column_stack([state.c for state in states])
    b = np.array([state.b for state in states])
    return from_coefficients(kernel, X, c, b)
