"""The perceptron and its learning rule (chapter 2)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_count, check_dataset


def predict(w: Array, b: float, X: Array) -> Integers:
    """The sign, +1 or -1, for each row of X (B, N), given weights (N,)."""
    z = X @ w + b
    return np.where(z > 0, 1, -1)


class Update(NamedTuple):
    """The row that caused a mistake, and the parameters after it."""

    row: int
    w: Array
    b: float


def sweep(w: Array, b: float, X: Array, signs: Integers) -> Iterator[Update]:
    """Visit each example once, and yield an update for each mistake."""
    for row, (x, sign) in enumerate(zip(X, signs.tolist(), strict=True)):
        if sign * (w @ x + b) <= 0:
            w = w + sign * x
            b = b + sign
            yield Update(row, w, b)


@dataclass(frozen=True)
class Run:
    """The final parameters of a training run, and all of its updates."""

    w: Array
    b: float
    updates: list[Update]
    epochs: int
    converged: bool

    def __repr__(self) -> str:
        outcome = "converged" if self.converged else "did not converge"
        return (
            f"{outcome} in {self.epochs} epochs ({len(self.updates)} updates)"
            f": w = {self.w.round(2)}, b = {self.b:g}"
        )


def train(X: Array, labels: Integers, max_epochs: int = 1000) -> Run:
    """Train from zero weights until a whole epoch has no mistake."""
    X, signs = check_binary(X, labels)  # Labels 0 and 1 become -1 and +1.
    check_count("max_epochs", max_epochs)
    w, b = np.zeros_like(X[0]), 0.0
    updates: list[Update] = []
    for epoch in range(1, max_epochs + 1):
        mistakes = list(sweep(w, b, X, signs))
        if not mistakes:
            return Run(w, b, updates, epoch, converged=True)
        updates += mistakes
        _, w, b = updates[-1]
    return Run(w, b, updates, max_epochs, converged=False)


def check_binary(X: ArrayLike, labels: ArrayLike) -> tuple[Array, Integers]:
    """A two-class dataset labeled 0/1 or -1/+1, with its labels as signs."""
    labels = np.asarray(labels)
    if set(labels.flat) == {-1, 1}:
        labels = labels > 0
    elif set(labels.flat) == {-1}:
        raise ValueError("every label is -1; training needs two classes")
    X, labels = check_dataset(X, labels, classes=2)
    return X, 2 * labels - 1
