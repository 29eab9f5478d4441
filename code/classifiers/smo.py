"""Sequential minimal optimization, which trains an SVM (chapter 17).

It maximizes ``signs @ c - c @ K @ c / 2``, where K is the Gram matrix. Each
``c[i]`` is a dual coefficient, from 0 to C, times its example's sign, and the
entries of c add up to 0.
"""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_count, check_positive
from classifiers.perceptron import check_binary


class State(NamedTuple):
    """Signed coefficients (B,), a bias, and the largest KKT violation."""

    c: Array
    b: float
    violation: float


def steps(
    K: Array, signs: Integers, C: float, tolerance: float = 1e-3
) -> Iterator[State]:
    """Yield the state at the start and after each update. K is (B, B)."""
    low, high = np.minimum(0, C * signs), np.maximum(0, C * signs)
    c, g = np.zeros(len(K)), signs.astype(float)  # g is signs - K @ c.
    while True:
        i = np.where(c < high, g, -np.inf).argmax()  # the one to raise
        j = np.where(c > low, g, np.inf).argmin()  # the one to lower
        violation = g[i] - g[j]
        yield State(c.copy(), (g[i] + g[j]) / 2, violation)
        if violation <= tolerance:
            return
        # Two copies of one example are no distance apart: avoid 1 / 0.
        curvature = max(K[i, i] - 2 * K[i, j] + K[j, j], 1e-12)
        t = min(violation / curvature, high[i] - c[i], c[j] - low[j])
        c[i] += t
        c[j] -= t
        g -= t * (K[i] - K[j])


def solve(
    K: Array,
    signs: Integers,
    C: float,
    tolerance: float = 1e-3,
    max_updates: int = 1_000_000,
) -> State:
    """The last state of `steps`, with a warning if updates run out first."""
    K, signs = check_binary(K, signs)
    if K.shape[0] != K.shape[1]:
        raise ValueError(f"K must have shape (B, B), not {K.shape}")
    check_positive("C", C)
    check_positive("tolerance", tolerance)
    check_count("max_updates", max_updates)
    for updates, state in enumerate(steps(K, signs, C, tolerance)):
        if updates == max_updates and state.violation > tolerance:
            warnings.warn(
                f"SMO has not converged after {updates:,} updates; "
                "standardize the features, or lower C",
                RuntimeWarning,
                stacklevel=2,
            )
            break
    return state
