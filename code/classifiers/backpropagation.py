"""The gradient of a network's loss (chapter 7)."""

from collections.abc import Callable

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.losses import cross_entropy, cross_entropy_gradient
from classifiers.network import Network, forward

#: What training minimizes: from a network and a batch, a loss and a gradient.
Objective = Callable[[Network, Array, Integers], tuple[float, Array]]


def backward(
    network: Network, states: list[Array], slopes: list[Array], delta: Array
) -> Array:
    """The gradient for theta, given the logits' gradient `delta` (S, M)."""
    pieces: list[Array] = []
    # Python counts from 0, so layers[v] takes states[v] as its input.
    for v, (W, _) in reversed(list(enumerate(network.layers))):
        dW = delta.T @ states[v]  # (n_out, S) @ (S, n_in)
        db = delta.sum(axis=0)  # (n_out,)
        pieces = [dW, db, *pieces]
        if v > 0:
            delta = (delta @ W) * slopes[v - 1]  # (S, n_in)
    return np.concatenate(pieces, axis=None)


def loss_and_gradient(
    network: Network, X: Array, labels: Integers
) -> tuple[float, Array]:
    """The cross-entropy on a batch, and its gradient, laid out like theta."""
    Z, states, slopes = forward(network, X)
    Z = np.asfortranarray(Z)  # The same numbers, stored for a faster softmax.
    delta = cross_entropy_gradient(Z, labels)
    return cross_entropy(Z, labels), backward(network, states, slopes, delta)
