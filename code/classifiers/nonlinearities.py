"""The activation functions of hidden layers (chapter 6).

Each takes pre-activations A and returns two arrays of their shape: the
activations and the derivatives of the activation function at A.
"""

from collections.abc import Callable

import numpy as np

from classifiers import activations
from classifiers.arrays import Array

Activation = Callable[[Array], tuple[Array, Array]]


def relu(A: Array) -> tuple[Array, Array]:
    """``max(0, a)``, and its derivative: 1 where a > 0, and 0 elsewhere."""
    derivative = (A > 0).astype(A.dtype)
    return A * derivative, derivative


def tanh(A: Array) -> tuple[Array, Array]:
    """``tanh(a)``, from -1 to 1, and its derivative."""
    H = np.tanh(A)
    return H, 1 - H**2


def sigmoid(A: Array) -> tuple[Array, Array]:
    """``sigmoid(a)``, from 0 to 1, and its derivative."""
    H = activations.sigmoid(A)
    return H, H * (1 - H)


#: The activation functions, under the names that `new_network` takes.
ACTIVATIONS: dict[str, Activation] = {
    "relu": relu,
    "tanh": tanh,
    "sigmoid": sigmoid,
}
