"""Cross-entropy, computed from logits (chapters 3 and 4)."""

import numpy as np

from classifiers.activations import log_softmax, softmax
from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_labels


def binary_cross_entropy(z: Array, labels: Integers) -> float:
    """The mean loss of logits z (B,) against labels (B,) of 0 and 1."""
    if z.shape != np.shape(labels):
        raise ValueError(f"logits {z.shape} but labels {np.shape(labels)}")
    labels = check_labels(labels, classes=2)
    # logaddexp(0, z) is ln(1 + exp(z)), computed without overflow.
    return float(np.mean(np.logaddexp(0, z) - labels * z))


def cross_entropy(logits: Array, labels: Integers) -> float:
    """The mean loss of logits (B, M) against labels (B,)."""
    B, M = logits.shape
    labels = check_labels(labels, rows=B, classes=M)
    return -float(log_softmax(logits)[np.arange(B), labels].sum()) / B


def cross_entropy_gradient(logits: Array, labels: Integers) -> Array:
    """The gradient (B, M) of the mean loss with respect to the logits."""
    B, M = logits.shape
    labels = check_labels(labels, rows=B, classes=M)
    errors = softmax(logits)
    errors[np.arange(B), labels] -= 1  # y - onehot(label), row by row
    return errors / B
