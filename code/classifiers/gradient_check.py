"""Testing a gradient against finite differences (chapter 7)."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.backpropagation import Objective, loss_and_gradient
from classifiers.network import Network


def numerical_gradient(
    f: Callable[[Array], float], theta: Array, epsilon: float = 1e-5
) -> Array:
    """The gradient of f at theta, by a central difference for each entry."""
    gradient = np.zeros(theta.shape)
    for entry in np.ndindex(theta.shape):
        step = np.zeros(theta.shape)
        step[entry] = epsilon
        gradient[entry] = (f(theta + step) - f(theta - step)) / (2 * epsilon)
    return gradient


def relative_error(first: Array, second: Array) -> float:
    """How far apart two arrays are: 0 if equal, and 1 at the most."""
    if first.shape != second.shape:
        raise ValueError(f"shapes {first.shape} and {second.shape} differ")
    size = float(np.linalg.norm(first) + np.linalg.norm(second))
    # Without a lower bound, two zeros that differ by rounding would score 1.
    return float(np.linalg.norm(first - second) / max(size, 1e-4))


def check_gradient(
    network: Network,
    X: Array,
    labels: Integers,
    objective: Objective = loss_and_gradient,
) -> dict[str, float]:
    """The gradient's relative error for each layer's weights and biases."""

    def at(theta: Array) -> Network:
        return replace(network, theta=theta)

    theta = network.theta.astype(np.float64)
    _, claimed = objective(at(theta), X, labels)
    measured = numerical_gradient(
        lambda perturbed: objective(at(perturbed), X, labels)[0], theta
    )
    errors = {}
    pairs = zip(at(claimed).layers, at(measured).layers, strict=True)
    for v, ((dW, db), (true_dW, true_db)) in enumerate(pairs, start=1):
        errors[f"W{v}"] = relative_error(dW, true_dW)
        errors[f"b{v}"] = relative_error(db, true_db)
    return errors
