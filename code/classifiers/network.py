"""The multilayer perceptron and its forward pass (chapter 6)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from classifiers.activations import softmax
from classifiers.arrays import Array, Integers, Seed
from classifiers.initialization import Initializer, glorot, he
from classifiers.input_checks import check_features, check_sizes
from classifiers.nonlinearities import ACTIVATIONS, Activation

#: Rows predicted at once, so that working memory does not grow with X.
CHUNK = 1024


@dataclass
class Network:
    """An MLP, with all of its parameters in one long vector."""

    sizes: tuple[int, ...]  # N, then each hidden layer's width, then M
    activation: Activation
    theta: Array  # W_1 row by row, then b_1, then W_2, and so on

    @property
    def layers(self) -> list[tuple[Array, Array]]:
        """Each layer's W (n_out, n_in) and b (n_out,), as views of theta."""
        layers, rest = [], self.theta
        for n_in, n_out in pairwise(self.sizes):
            W, rest = rest[: n_out * n_in], rest[n_out * n_in :]
            b, rest = rest[:n_out], rest[n_out:]
            layers.append((W.reshape(n_out, n_in), b))
        return layers


def new_network(
    sizes: Sequence[int],
    activation: str = "relu",
    *,
    seed: Seed = 0,
    initializer: Initializer | None = None,
    dtype: DTypeLike = np.float64,
) -> Network:
    """A network with zero biases and random weights.

    Unless told otherwise, layers that feed a ReLU get He initialization and
    all others get Glorot initialization.
    """
    check_sizes(sizes)
    if activation not in ACTIVATIONS:
        raise ValueError(
            f"activation must be one of {list(ACTIVATIONS)}, "
            f"not {activation!r}"
        )
    rng = np.random.default_rng(seed)
    pieces = []
    for v, (n_in, n_out) in enumerate(pairwise(sizes), start=1):
        feeds_relu = activation == "relu" and v < len(sizes) - 1
        draw = initializer or (he if feeds_relu else glorot)
        pieces += [draw(n_in, n_out, rng), np.zeros(n_out)]
    theta = np.concatenate(pieces, axis=None, dtype=dtype)
    return Network(tuple(sizes), ACTIVATIONS[activation], theta)


def forward(
    network: Network, X: Array
) -> tuple[Array, list[Array], list[Array]]:
    """Logits (B, M) for X (B, N), layer inputs, and activation derivatives."""
    *hidden, (W_last, b_last) = network.layers
    H = X
    states, slopes = [H], []
    for W, b in hidden:
        H, slope = network.activation(H @ W.T + b)
        states.append(H)
        slopes.append(slope)
    return H @ W_last.T + b_last, states, slopes


def logits(network: Network, X: ArrayLike) -> Array:
    """The logits, shape (B, M), for any number of rows."""
    X = check_features(X, network.sizes[0])
    Z = np.empty((len(X), network.sizes[-1]), network.theta.dtype)
    for start in range(0, len(X), CHUNK):
        rows = slice(start, start + CHUNK)
        Z[rows], _, _ = forward(network, X[rows].astype(Z.dtype, copy=False))
    return Z


def probabilities(network: Network, X: ArrayLike) -> Array:
    """The class probabilities for each row of X, shape (B, M)."""
    return softmax(logits(network, X))


def predict(network: Network, X: ArrayLike) -> Integers:
    """The most probable class for each row of X, shape (B,)."""
    return logits(network, X).argmax(axis=1)
