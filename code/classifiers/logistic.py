"""Logistic regression: one sigmoid unit, and gradient descent (chapter 3)."""

import numpy as np

from classifiers.activations import sigmoid
from classifiers.arrays import Array, Integers
from classifiers.history import History
from classifiers.input_checks import (
    check_count,
    check_dataset,
    check_labels,
    check_positive,
)
from classifiers.losses import binary_cross_entropy
from classifiers.metrics import accuracy


def gradient(
    w: Array, b: float, X: Array, labels: Integers
) -> tuple[Array, float]:
    """The gradient with respect to w (N,) and b, on X (B, N)."""
    labels = check_labels(labels, rows=len(X), classes=2)
    errors = sigmoid(X @ w + b) - labels  # y - label, shape (B,)
    return errors @ X / len(X), float(errors.mean())


def scores(z: Array, labels: Integers) -> dict[str, float]:
    """The loss and the accuracy of the logits z (B,)."""
    return {
        "loss": binary_cross_entropy(z, labels),
        "accuracy": accuracy(z > 0, labels),
    }


def train(
    X: Array, labels: Integers, rate: float, epochs: int
) -> tuple[Array, float, History]:
    """Run gradient descent from zero weights. Return w, b and the history."""
    X, labels = check_dataset(X, labels, classes=2)
    check_positive("rate", rate)
    check_count("epochs", epochs)

    w, b = np.zeros(X.shape[1]), 0.0
    history = History()
    history.record(0, **scores(X @ w + b, labels))
    for epoch in range(1, epochs + 1):
        dw, db = gradient(w, b, X, labels)
        w -= rate * dw
        b -= rate * db
        if epoch % 10 == 0 or epoch == epochs:
            history.record(epoch, **scores(X @ w + b, labels))
    return w, b, history
