"""L2 regularization, dropout and early stopping (chapter 11).

Each is added to the training code of chapter 7 without changing that code.
"""

import math
from dataclasses import replace

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.backpropagation import Objective
from classifiers.history import History
from classifiers.network import Network


def with_weight_decay(objective: Objective, strength: float) -> Objective:
    """Add the L2 penalty ``strength / 2 * sum(w**2)``, for weights only."""

    def penalized(
        network: Network, X: Array, labels: Integers
    ) -> tuple[float, Array]:
        loss, gradient = objective(network, X, labels)
        pieces = replace(network, theta=gradient).layers  # views of gradient
        for (W, _), (dW, _) in zip(network.layers, pieces, strict=True):
            loss += strength / 2 * float(np.vdot(W, W))
            dW += strength * W
        return loss, gradient

    return penalized


def dropout_mask(H: Array, p: float, rng: np.random.Generator) -> Array:
    """An array like H: 0 with probability p, and ``1 / (1 - p)`` otherwise."""
    kept = rng.random(H.shape) >= p
    return kept.astype(H.dtype) / (1 - p)


def with_dropout(
    objective: Objective, p: float, rng: np.random.Generator
) -> Objective:
    """Drop each hidden unit with probability p, in training only."""

    def thinned(
        network: Network, X: Array, labels: Integers
    ) -> tuple[float, Array]:
        def activation(A: Array) -> tuple[Array, Array]:
            H, derivative = network.activation(A)
            mask = dropout_mask(H, p, rng)
            return H * mask, derivative * mask

        return objective(replace(network, activation=activation), X, labels)

    return thinned


class EarlyStopping:
    """Keeps the parameters that had the lowest validation loss so far."""

    def __init__(self, network: Network, patience: int) -> None:
        self.network, self.patience = network, patience
        self.best_loss, self.best_epoch = math.inf, 0
        self.best_theta = network.theta.copy()

    def should_stop(self, history: History) -> bool:
        """True once `patience` epochs have passed with no improvement."""
        epoch = history.epochs[-1]
        loss = history.columns["validation_loss"][-1]
        if loss < self.best_loss:
            self.best_loss, self.best_epoch = loss, epoch
            self.best_theta = self.network.theta.copy()  # a copy, not an alias
        return epoch - self.best_epoch >= self.patience

    def restore(self) -> None:
        """Put the best parameters back into the network."""
        self.network.theta[:] = self.best_theta
