"""A network with one output, trained on the squared error (chapter 21)."""

from collections.abc import Sequence

import numpy as np

from classifiers.arrays import Array, Seed
from classifiers.backpropagation import backward
from classifiers.initialization import he
from classifiers.input_checks import check_count
from classifiers.network import Network, forward, new_network
from classifiers.regression_checks import check_real_labels


def new_regressor(
    inputs: int, hidden: Sequence[int], seed: Seed = 0
) -> Network:
    """Random ReLU layers, and one output unit whose parameters are zero."""
    if np.ndim(hidden) != 1:
        raise ValueError(f"hidden must be a list of widths, not {hidden!r}")
    check_count("the number of hidden layers", len(hidden))
    check_count("the last hidden layer's width", hidden[-1], least=2)
    body = new_network((inputs, *hidden), seed=seed, initializer=he)
    theta = np.append(body.theta, np.zeros(hidden[-1] + 1))
    return Network((*body.sizes, 1), body.activation, theta)


def squared_loss_and_gradient(
    network: Network, X: Array, labels: Array
) -> tuple[float, Array]:
    """Half the mean squared error, and its gradient, laid out like theta."""
    if network.sizes[-1] != 1:
        raise ValueError(f"expected 1 output, not {network.sizes[-1]}")
    Y, states, slopes = forward(network, X)  # Y has shape (S, 1).
    errors = Y - check_real_labels(labels, len(X))[:, None]
    loss = float(np.mean(errors**2) / 2)
    return loss, backward(network, states, slopes, errors / errors.size)
