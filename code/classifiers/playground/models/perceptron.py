"""The perceptron, one mistake at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from classifiers import perceptron
from classifiers.arrays import Array, Integers
from classifiers.network import Network, forward
from classifiers.nonlinearities import relu
from classifiers.playground.models.base import Model, Pace, Scores
from classifiers.playground.pictures import inside, leads


class Perceptron(Model):
    """One unit, held in a network so that it is drawn like one."""

    pace = Pace(ramp=100, pause=0.4)
    always_marks = True

    def start(self) -> None:
        """Begin with zero weights."""
        # One unit, so no hidden layer ever calls the activation.
        self.network = Network((2, 1), relu, np.zeros(3))

    def steps(self) -> Iterator[Integers]:
        """One update for each mistake, until a whole sweep finds none."""
        X, signs = perceptron.check_binary(self.X, self.labels)
        w, b = np.zeros_like(X[0]), 0.0
        while updates := list(perceptron.sweep(w, b, X, signs)):
            for row, w, b in updates:
                self.network.theta[:] = [*w, b]
                yield np.array([row])
        self.state = "converged"

    def outputs(self, place: str) -> Array:
        """Class 1 wins where the weighted sum is above zero."""
        z, _, _ = forward(self.network, self.places[place])
        return np.column_stack([np.zeros(len(z)), z])

    def picture(self) -> dict[str, Any]:
        """Two regions, in doubt only while the weights are all zero."""
        Z = self.outputs("grid")
        signs = np.where(Z[:, 1:] > 0, 1.0, -1.0)
        return {
            "leads": leads(Z),
            "doubt": np.full(len(Z), 0 if Z.any() else 255, np.uint8),
            **inside(self.network, [self.places["grid"], signs]),
        }

    def remark(self, step: int, scores: Scores) -> str:
        """That it has converged, or that it may never do so."""
        if self.state == "converged":
            return (
                "The perceptron has converged: a whole sweep through the "
                "training points found no mistake to correct."
            )
        if step < 1000:
            return ""
        return (
            "The perceptron is still making mistakes after 1,000 updates. "
            "If no line separates the classes, it never stops."
        )

    def lines(self, step: int) -> str:
        """The same sweeps, cut off after `step` updates."""
        return f"""\
from classifiers import perceptron
steps = {step}
w, b = np.zeros(2), 0.0
updates = []
while len(updates) < steps:
    mistakes = list(perceptron.sweep(w, b, X, signs=2 * labels - 1))
    if not mistakes:
        break
    updates += mistakes
    _, w, b = updates[:steps][-1]


def classify(X):
    return (perceptron.predict(w, b, X) + 1) // 2
"""
