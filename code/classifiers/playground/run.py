"""One run of the playground: a model, its data, and its training progress."""

import math
import time
from collections.abc import Iterator
from itertools import islice

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.losses import cross_entropy
from classifiers.metrics import accuracy
from classifiers.network import Network, forward, new_network
from classifiers.nonlinearities import relu
from classifiers.playground.problems import make_problem
from classifiers.playground.settings import Settings
from classifiers.playground.steps import gradient_steps, perceptron_steps

#: A weight beyond this has diverged. Far larger ones cannot be drawn.
LARGEST_WEIGHT = 1e6


class Run:
    """A training run that can be paused and inspected after any step."""

    def __init__(self, settings: Settings) -> None:
        s = self.settings = settings
        self.problem = make_problem(s)
        #: The standardized points of each set that has any.
        self.inputs = {
            name: (self.problem.scale(X), labels)
            for name, (X, labels) in self.problem.sets.items()
            if len(X)
        }
        if s.model == "perceptron":
            # One unit, so no hidden layer ever calls the activation.
            self.network = Network((2, 1), relu, np.zeros(3))
        else:
            hidden = s.hidden if s.model == "network" else ()
            sizes = (2, *hidden, s.classes)
            self.network = new_network(sizes, s.activation, seed=s.seed)
        self.step = 0
        self.rows: Integers = np.array([], int)  # used by the last step
        #: "ready", or why not: "empty", "converged" or "diverged".
        self.state = "ready"
        self._steps: Iterator[Integers] = iter(())
        if len(set(self.problem.sets["training"][1])) < 2:
            self.state = "empty"
        elif s.model == "perceptron":
            self._steps = perceptron_steps(
                self.network, *self.inputs["training"]
            )
        else:
            self._steps = gradient_steps(
                self.network, *self.inputs["training"], s
            )

    def advance(self, steps: int, seconds: float = math.inf) -> None:
        """Take `steps` training steps, or as many as fit in `seconds`."""
        if self.state != "ready":
            return
        goal, deadline = self.step + steps, time.perf_counter() + seconds
        for rows in islice(self._steps, steps):
            self.step += 1
            self.rows = rows
            if not np.abs(self.network.theta).max() < LARGEST_WEIGHT:
                self.state = "diverged"
                return
            if time.perf_counter() > deadline:
                return
        if self.step < goal:
            self.state = "converged"

    def forward(self, X: Array) -> tuple[Array, list[Array]]:
        """A logit for each class, and each layer's input."""
        Z, states, _ = forward(self.network, X)
        if self.settings.model == "perceptron":
            # Class 1 wins where the weighted sum is above zero.
            Z = np.column_stack([np.zeros(len(X)), Z])
        return Z, states

    def score(self, Z: Array, labels: Integers) -> dict[str, float]:
        """The accuracy of logits, and their loss if the model has one."""
        scores = {"accuracy": accuracy(Z.argmax(axis=1), labels)}
        if self.settings.model != "perceptron":
            scores["loss"] = cross_entropy(Z, labels)
        return scores
