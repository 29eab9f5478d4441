"""A loss in which some classes count for more than others (chapter 12)."""

import numpy as np
from numpy.typing import ArrayLike

from classifiers.activations import log_softmax
from classifiers.arrays import Array, Integers
from classifiers.backpropagation import Objective, backward
from classifiers.input_checks import check_labels, check_positive
from classifiers.losses import cross_entropy_gradient
from classifiers.network import Network, forward


def balanced_weights(labels: Integers) -> Array:
    """A weight for each class, so that all classes count equally: (M,)."""
    counts = np.bincount(check_labels(labels))
    if counts.min() == 0:
        raise ValueError(f"class {counts.argmin()} has no examples")
    return len(labels) / (len(counts) * counts)


def weighted_loss_and_gradient(
    network: Network, X: Array, labels: Integers, weights: Array
) -> tuple[float, Array]:
    """The cross-entropy and its gradient, with example weights (S,)."""
    Z, states, slopes = forward(network, X)
    losses = -log_softmax(Z)[np.arange(len(Z)), labels]
    delta = cross_entropy_gradient(Z, labels) * weights[:, None]
    gradient = backward(network, states, slopes, delta)
    return float(np.mean(weights * losses)), gradient


def weighted_objective(class_weights: Array) -> Objective:
    """The objective in which each example has its class's weight."""
    return lambda network, X, labels: weighted_loss_and_gradient(
        network, X, labels, class_weights[labels]
    )


def check_class_weights(class_weights: ArrayLike, network: Network) -> Array:
    """One positive weight for each class, in the network's precision."""
    weights = np.asarray(class_weights, dtype=network.theta.dtype)
    if weights.shape != network.sizes[-1:]:
        raise ValueError(
            f"class_weights must have shape {network.sizes[-1:]}, "
            f"one for each class, not {weights.shape}"
        )
    for weight in weights.tolist():
        check_positive("a class weight", weight)
    return weights
