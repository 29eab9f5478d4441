"""Softmax regression: one weighted sum for each class (chapter 4)."""

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.history import History
from classifiers.input_checks import check_count, check_dataset, check_positive
from classifiers.losses import cross_entropy, cross_entropy_gradient
from classifiers.metrics import accuracy


def gradient(
    W: Array, b: Array, X: Array, labels: Integers
) -> tuple[Array, Array]:
    """The gradient with respect to W (M, N) and b (M,), on X (B, N)."""
    delta = cross_entropy_gradient(X @ W.T + b, labels)  # (B, M)
    return delta.T @ X, delta.sum(axis=0)


def scores(logits: Array, labels: Integers) -> dict[str, float]:
    """The loss and the accuracy of the logits (B, M)."""
    return {
        "loss": cross_entropy(logits, labels),
        "accuracy": accuracy(logits.argmax(axis=1), labels),
    }


def train(
    X: Array, labels: Integers, classes: int, rate: float, epochs: int
) -> tuple[Array, Array, History]:
    """Run gradient descent from zero weights. Return W, b and the history."""
    check_count("classes", classes, least=2)
    X, labels = check_dataset(X, labels, classes)
    check_positive("rate", rate)
    check_count("epochs", epochs)

    W, b = np.zeros((classes, X.shape[1])), np.zeros(classes)
    history = History()
    history.record(0, **scores(X @ W.T + b, labels))
    for epoch in range(1, epochs + 1):
        dW, db = gradient(W, b, X, labels)
        W -= rate * dW
        b -= rate * db
        if epoch % 10 == 0 or epoch == epochs:
            history.record(epoch, **scores(X @ W.T + b, labels))
    return W, b, history
