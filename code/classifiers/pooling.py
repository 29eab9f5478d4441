"""Max pooling over blocks that do not overlap (chapter 19)."""

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_count


def block_entries(X: Array, size: int) -> list[Array]:
    """Views of X: every block's first entry, every block's second, ..."""
    H, W = covered(X, size)  # Rows and columns left over are dropped.
    return [X[..., r:H:size, c:W:size] for r, c in np.ndindex(size, size)]


def max_pool(X: Array, size: int = 2) -> Array:
    """Block maxima, from shape (..., H, W) to (..., H // size, W // size)."""
    return np.max(block_entries(X, size), axis=0)


def max_pool_gradient(X: Array, delta: Array, size: int = 2) -> Array:
    """The gradient for X, given the gradient `delta` for its maxima."""
    winners = np.argmax(block_entries(X, size), axis=0)  # the first, in a tie
    if delta.shape != winners.shape:
        raise ValueError(f"delta is {delta.shape}, not {winners.shape}")
    dX = np.zeros_like(X, delta.dtype)
    for n, entries in enumerate(block_entries(dX, size)):
        entries += delta * (winners == n)  # A view, so this writes into dX.
    return dX


def covered(X: Array, size: int) -> tuple[int, int]:
    """The height and width of the part of X that whole blocks cover."""
    check_count("size", size)
    if X.ndim < 2 or min(X.shape[-2:]) < size:
        raise ValueError(
            f"a {size} by {size} block does not fit in the shape {X.shape}"
        )
    H, W = X.shape[-2:]
    return H - H % size, W - W % size
