"""A convolutional layer and its gradients (chapter 19).

A batch of images has the axes (example, channel, row, column), as in PyTorch.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from classifiers.arrays import Array
from classifiers.input_checks import check_count


def patches(X: Array, k: int, padding: int, stride: int) -> Array:
    """The k by k patches of images X (S, C, H, W), as (C, k, k, S, I, J)."""
    border = [(0, 0), (0, 0), (padding, padding), (padding, padding)]
    every = sliding_window_view(np.pad(X, border), (k, k), axis=(2, 3))
    return every[:, :, ::stride, ::stride].transpose(1, 4, 5, 0, 2, 3)


def conv_forward(
    X: Array, filters: Array, b: Array, padding: int = 0, stride: int = 1
) -> Array:
    """Feature maps (S, F, I, J) of X (S, C, H, W).

    The filters have shape (F, C, k, k), and their biases have shape (F,).
    """
    F, C, k, _ = check_layer(X, filters, padding, stride, b=b)
    P = patches(X, k, padding, stride)
    # A row for each filter, times a column for each patch.
    A = floats(filters).reshape(F, -1) @ P.reshape(C * k * k, -1) + b[:, None]
    return A.reshape(F, *P.shape[3:]).swapaxes(0, 1)


def parameter_gradients(
    X: Array, filters: Array, delta: Array, padding: int = 0, stride: int = 1
) -> tuple[Array, Array]:
    """The gradients for the filters (F, C, k, k) and the biases (F,).

    `delta` (S, F, I, J) is the gradient for the feature maps of X.
    """
    F, C, k, _ = check_layer(X, filters, padding, stride, delta=delta)
    P = patches(X, k, padding, stride).reshape(C * k * k, -1)
    delta = floats(delta).swapaxes(0, 1).reshape(F, -1)  # a column per patch
    return (delta @ P.T).reshape(filters.shape), delta.sum(axis=1)


def input_gradient(
    X: Array, filters: Array, delta: Array, padding: int = 0, stride: int = 1
) -> Array:
    """The gradient for X (S, C, H, W), given `delta` (S, F, I, J)."""
    _, C, k, _ = check_layer(X, filters, padding, stride, delta=delta)
    S, _, H, W = X.shape
    # The gradient for the patches has the shape (C, k, k, S, I, J).
    dP = np.tensordot(filters, floats(delta), axes=(0, 1))
    down, across = stride * delta.shape[2], stride * delta.shape[3]
    dX = np.zeros((C, S, H + 2 * padding, W + 2 * padding), dP.dtype)
    for r, c in np.ndindex(k, k):
        # These are the pixels that entry (r, c) of the patches came from.
        dX[..., r : r + down : stride, c : c + across : stride] += dP[:, r, c]
    inside = dX[..., padding : padding + H, padding : padding + W]
    return inside.swapaxes(0, 1)


def output_size(size: int, k: int, padding: int = 0, stride: int = 1) -> int:
    """The height of a feature map, from the height of the layer's input."""
    return (size + 2 * padding - k) // stride + 1


def floats(A: Array) -> Array:
    """A, as floats if it holds whole numbers, whose products can overflow."""
    return A.astype(float) if A.dtype.kind in "biu" else A


def check_layer(
    X: Array,
    filters: Array,
    padding: int,
    stride: int,
    *,
    b: Array | None = None,
    delta: Array | None = None,
) -> tuple[int, ...]:
    """The filters' shape (F, C, k, k), if it fits the other arguments."""
    check_count("padding", padding, least=0)
    check_count("stride", stride)
    if X.ndim != 4 or X.size == 0:
        raise ValueError(
            f"X must hold images with the shape (S, C, H, W), not {X.shape}"
        )
    S, C, *sides = X.shape
    k = filters.shape[-1] if filters.ndim else 0
    if filters.shape[1:] != (C, k, k) or filters.size == 0:
        raise ValueError(
            f"X has the shape {X.shape}, so the filters must have the shape "
            f"(F, {C}, k, k), not {filters.shape}"
        )
    F = len(filters)
    maps = (S, F, *(output_size(n, k, padding, stride) for n in sides))
    if min(maps) < 1:
        raise ValueError(
            f"a {k} by {k} filter does not fit in {sides[0]} by {sides[1]} "
            f"pixels with padding={padding}"
        )
    if b is not None and b.shape != (F,):
        raise ValueError(f"b must have the shape {(F,)}, not {b.shape}")
    if delta is not None and delta.shape != maps:
        raise ValueError(
            f"delta must have the feature maps' shape {maps}, "
            f"not {delta.shape}"
        )
    return filters.shape
