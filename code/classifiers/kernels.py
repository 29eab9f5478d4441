"""Kernels: dot products of features that are never computed (chapter 17).

Each takes the rows of X and of Z, and returns a matrix of shape
``(len(X), len(Z))``. To pass one to a model, fix its setting first, as in
``functools.partial(rbf, bandwidth=0.5)``.
"""

from collections.abc import Callable

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_count, check_positive
from classifiers.neighbors import squared_distances

#: A function that compares every row of one array with every row of another.
Kernel = Callable[[Array, Array], Array]


def linear(X: Array, Z: Array) -> Array:
    """The dot product of each row of X with each row of Z."""
    # In integers, such as 8-bit pixels, the products could overflow.
    return np.asarray(X, float) @ np.asarray(Z, float).T


def polynomial(X: Array, Z: Array, degree: int) -> Array:
    """The kernel of all products of up to `degree` features."""
    check_count("degree", degree)
    return (1 + linear(X, Z)) ** degree


def rbf(X: Array, Z: Array, bandwidth: float) -> Array:
    """The Gaussian kernel: 1 for equal rows, and near 0 for distant ones."""
    check_positive("bandwidth", bandwidth)
    exponents = squared_distances(X, Z)
    exponents /= -2 * bandwidth**2
    return np.exp(exponents, out=exponents)
