"""Softmax and networks, one minibatch at a time."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from classifiers.activations import softmax
from classifiers.arrays import Array, Integers
from classifiers.backpropagation import Objective, loss_and_gradient
from classifiers.batches import minibatches
from classifiers.losses import cross_entropy
from classifiers.network import forward, new_network
from classifiers.optimizers import OPTIMIZERS
from classifiers.playground.models.base import Model, Scores
from classifiers.playground.pictures import doubt, inside, leads
from classifiers.regularization import with_weight_decay
from classifiers.training import train_epoch

#: A weight beyond this has diverged. Far larger ones cannot be drawn.
LARGEST_WEIGHT = 1e6


class Descent(Model):
    """A network trained by gradient descent. Softmax has no hidden layer."""

    def start(self) -> None:
        """Begin with random weights."""
        s = self.settings
        self.hidden = s.hidden if s.model == "network" else ()
        sizes = (2, *self.hidden, s.classes)
        self.network = new_network(sizes, s.activation, seed=s.seed)

    def steps(self) -> Iterator[Integers]:
        """One step for each minibatch, without end unless it diverges."""
        s, network, X = self.settings, self.network, self.X
        optimizer = OPTIMIZERS[s.optimizer](s.rate)
        objective: Objective = loss_and_gradient
        if s.decay:
            objective = with_weight_decay(objective, s.decay)
        rng = np.random.default_rng(s.seed)
        while True:
            for rows in minibatches(len(X), s.batch, rng):
                train_epoch(
                    network, optimizer, X, self.labels, [rows], objective
                )
                if not np.abs(network.theta).max() < LARGEST_WEIGHT:
                    self.state = "diverged"
                yield rows

    def outputs(self, place: str) -> Array:
        """The logits."""
        return forward(self.network, self.places[place])[0]

    def score(self, Z: Array, labels: Integers) -> dict[str, float]:
        """The accuracy and the cross-entropy."""
        return {**super().score(Z, labels), "loss": cross_entropy(Z, labels)}

    def picture(self) -> dict[str, Any]:
        """The regions, and the units and weights that make them."""
        Z, states, _ = forward(self.network, self.places["grid"])
        Z = np.asfortranarray(Z)  # The same numbers, stored for faster maxima.
        probabilities = softmax(Z)
        return {
            "leads": leads(Z),
            "doubt": doubt(probabilities),
            **inside(self.network, [*states, probabilities]),
        }

    def dead_units(self) -> int:
        """The number of ReLUs that are zero at every training point."""
        if self.settings.activation != "relu":
            return 0
        _, states, _ = forward(self.network, self.X)
        return sum(int((~H.any(axis=0)).sum()) for H in states[1:])

    def remark(self, step: int, scores: Scores) -> str:
        """Divergence, overshooting, dead units or overfitting."""
        if self.state == "diverged":
            return (
                "Training diverged. The steps were so long that each one "
                "overshot, and the weights grew past a million. Lower the "
                "learning rate."
            )
        training = scores["training"]
        guessing = math.log(self.settings.classes)
        if step >= 10 and training["loss"] > 3 * guessing:
            return (
                f"The training loss is far above {guessing:.2f}, the loss of "
                "giving every class the same probability. If it does not come "
                "down, the steps are overshooting: lower the learning rate."
            )
        if (dead := self.dead_units()) >= max(1, sum(self.hidden) / 4):
            return (
                f"Dead hidden units: {dead} of {sum(self.hidden)}. A ReLU "
                "that is zero at every training point passes no gradient back."
            )
        test = scores.get("test", training)
        if (
            test["loss"] > 2 * training["loss"] + 0.2
            and test["accuracy"] < training["accuracy"] - 0.05
        ):
            return (
                "The model is overfitting: it does much better on its "
                "training points than on test points that it has never seen."
            )
        return ""

    def lines(self, step: int) -> str:
        """The same minibatches, in the same order."""
        s = self.settings
        shape = f"{[2, *self.hidden, s.classes]}"
        if self.hidden:
            shape += f', "{s.activation}"'
        objective = "objective = loss_and_gradient"
        if s.decay:
            objective = (
                "from classifiers.regularization import with_weight_decay\n"
                f"objective = with_weight_decay(loss_and_gradient, {s.decay})"
            )
        return f"""\
from classifiers import optimizers
from classifiers.backpropagation import loss_and_gradient
from classifiers.batches import minibatches
from classifiers.network import logits, new_network
from classifiers.training import train_epoch
network = new_network({shape}, seed={s.seed})
optimizer = optimizers.{OPTIMIZERS[s.optimizer].__name__}(rate={s.rate})
{objective}

steps = {step}
rng = np.random.default_rng({s.seed})
batches = []
while len(batches) < steps:
    batches += minibatches(len(X), {s.batch}, rng)
train_epoch(network, optimizer, X, labels, batches[:steps], objective)


def classify(X):
    return logits(network, X).argmax(axis=1)
"""
