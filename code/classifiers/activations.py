"""From logits to probabilities, without overflow (chapters 3 and 4)."""

import numpy as np

from classifiers.arrays import Array


def sigmoid(z: Array) -> Array:
    """The sigmoid ``1 / (1 + exp(-z))`` of each entry of z."""
    # For z < 0 use the equal form exp(z) / (1 + exp(z)), so that exp only
    # ever sees a negative number and cannot overflow.
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


def softmax(logits: Array) -> Array:
    """Probabilities, shape (B, M), from logits of the same shape."""
    # Shifting a row changes nothing, and keeps exp from overflowing.
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def log_softmax(logits: Array) -> Array:
    """The logarithm of the softmax, even where the softmax rounds to 0."""
    shifted = logits - logits.max(axis=1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
