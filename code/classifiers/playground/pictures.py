"""A model's outputs over the plane, in the form that the page draws."""

from typing import Any

import numpy as np

from classifiers.arrays import Array
from classifiers.network import Network
from classifiers.trees import Tree

#: The most units of one layer that get a picture.
SHOWN = 16


def grid_points(view: Array, grid: int) -> Array:
    """`grid` × `grid` points that cover the view, row by row from the top."""
    (left, bottom), (right, top) = view
    x, y = np.meshgrid(
        np.linspace(left, right, grid), np.linspace(top, bottom, grid)
    )
    return np.column_stack([x.ravel(), y.ravel()])


def leads(Z: Array) -> list[Array]:
    """For each class, how far its column of Z (B, M) exceeds all the others.

    That is positive inside the class's region, and zero on its boundary.
    """
    Z = np.asfortranarray(Z)  # The same numbers, stored for faster maxima.
    return [
        Z[:, m] - np.delete(Z, m, axis=1).max(axis=1)
        for m in range(Z.shape[1])
    ]


def doubt(probabilities: Array) -> np.ndarray:
    """A byte for each row: 0 if one class is certain, 255 if all are level."""
    classes = probabilities.shape[1]
    return as_bytes((1 - probabilities.max(axis=1)) / (1 - 1 / classes))


def as_bytes(shares: Array) -> np.ndarray:
    """Encode 0 and less as the byte 0, and 1 and more as 255."""
    return (255 * shares.clip(0, 1)).round().astype(np.uint8)


def vote_picture(shares: Array) -> dict[str, Any]:
    """The regions of a model whose class shares (B, M) change in jumps."""
    # A tie can cover a whole area, so outline the predictions themselves.
    predicted = shares.argmax(axis=1)
    return {
        "leads": [
            np.where(predicted == m, 1, -1).astype(np.int8)
            for m in range(shares.shape[1])
        ],
        "doubt": doubt(shares),
    }


def cuts(tree: Tree, grid: Array) -> list[list[list[float]]]:
    """The two ends of each split's line, as fractions of the grid's sides.

    (0, 0) is the lower left corner, and (1, 1) the upper right.
    """
    low, sides = grid.min(axis=0), np.ptp(grid, axis=0)
    boxes, lines = {0: np.array([[0.0, 0.0], [1.0, 1.0]])}, []
    # A parent's number is lower than its children's.
    for node in np.flatnonzero(tree.feature >= 0).tolist():
        n, left = tree.feature[node], tree.left[node]
        below, above = boxes[node].copy(), boxes[node].copy()
        below[1, n] = above[0, n] = (tree.threshold[node] - low[n]) / sides[n]
        boxes[left], boxes[left + 1] = below, above
        lines.append([above[0].tolist(), below[1].tolist()])
    return lines


def inside(network: Network, states: list[Array]) -> dict[str, Any]:
    """The weights, and each unit's picture from each layer's `states`."""
    return {
        "sizes": list(network.sizes),
        "weights": [W[:SHOWN, :SHOWN].tolist() for W, _ in network.layers],
        "units": [shades(H[:, :SHOWN]) for H in states],
    }


def shades(H: Array) -> list[np.ndarray]:
    """Encode each column as bytes: -1 becomes 1, 0 is 128 and +1 is 255.

    A column that goes beyond those limits is scaled down to fit.
    """
    units = np.ascontiguousarray(H.T)
    reach = np.abs(units).max(axis=1, keepdims=True, initial=1)
    return list((128.5 + units * (127 / reach)).astype(np.uint8))
