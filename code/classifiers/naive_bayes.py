"""Multinomial naive Bayes, written as a linear classifier (chapter 20).

The counts may be a NumPy array or one of SciPy's sparse arrays.
"""

from typing import Any

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.input_checks import (
    check_count,
    check_labels,
    check_positive,
)

#: Counts of shape (B, N), dense or sparse.
Counts = Any


def fit_naive_bayes(
    X: Counts, labels: Integers, classes: int, smoothing: float = 1.0
) -> tuple[Array, Array]:
    """W (M, N) and b (M,) from counts X (B, N). The logits are X @ W.T + b."""
    X, labels = check_counts(X, labels, classes)
    check_positive("smoothing", smoothing)
    members = np.equal.outer(np.arange(classes), labels).astype(float)
    counts = members @ X + smoothing  # (M, B) times (B, N)
    q = counts / counts.sum(axis=1, keepdims=True)
    return np.log(q), np.log(members.mean(axis=1))


def check_counts(
    X: Counts, labels: Integers, classes: int
) -> tuple[Counts, Integers]:
    """Finite counts, none negative, with an example of every class."""
    check_count("classes", classes, least=2)
    X = X.tocsr() if hasattr(X, "tocsr") else np.asarray(X)
    if X.ndim != 2 or 0 in X.shape or X.dtype.kind not in "biuf":
        raise ValueError(
            "X must hold numbers, with a row for each document and a column "
            f"for each token, not {X.dtype} of shape {X.shape}"
        )
    for value in (X.min(), X.max()):
        if not 0 <= value < np.inf:
            raise ValueError(f"X holds {value}, which cannot be a count")
    labels = check_labels(labels, X.shape[0], classes)
    sizes = np.bincount(labels, minlength=classes)
    if not sizes.all():
        raise ValueError(f"class {sizes.argmin()} has no examples")
    return X, labels
