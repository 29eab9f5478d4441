"""Initial weights whose variance suits the layer's size (chapter 6)."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from classifiers.arrays import Array

Initializer = Callable[[int, int, Generator], Array]


def glorot(n_in: int, n_out: int, rng: Generator) -> Array:
    """Weights (n_out, n_in) of variance ``2 / (n_in + n_out)``, for tanh."""
    return rng.normal(0, np.sqrt(2 / (n_in + n_out)), (n_out, n_in))


def he(n_in: int, n_out: int, rng: Generator) -> Array:
    """Weights (n_out, n_in) of variance ``2 / n_in``, for ReLU."""
    return rng.normal(0, np.sqrt(2 / n_in), (n_out, n_in))
