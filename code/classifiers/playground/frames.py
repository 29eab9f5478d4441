"""What the page draws: plain numbers, lists and flat arrays."""

from typing import Any

import numpy as np

from classifiers.activations import softmax
from classifiers.arrays import Array
from classifiers.metrics import confusion_matrix
from classifiers.playground.remarks import remark
from classifiers.playground.run import Run

GRID = 56  # The plane is sampled at GRID × GRID points.
SHOWN = 16  # The most units of one layer that get a picture.


def scene(run: Run) -> dict[str, Any]:
    """The parts of the picture that stay the same throughout a run."""
    return {
        "grid": GRID,
        "view": run.problem.view.tolist(),
        "bayes": run.problem.bayes,
        "classes": run.settings.classes,
        "sizes": list(run.network.sizes),
        "points": {
            name: np.column_stack([X, labels]).tolist()
            for name, (X, labels) in run.problem.sets.items()
        },
    }


def grid_points(view: Array) -> Array:
    """A grid of points that covers the view, row by row from the top."""
    (left, bottom), (right, top) = view
    x, y = np.meshgrid(
        np.linspace(left, right, GRID), np.linspace(top, bottom, GRID)
    )
    return np.column_stack([x.ravel(), y.ravel()])


def frame(run: Run) -> dict[str, Any]:
    """The data that the page needs to draw the current state of the run."""
    scores, wrong, confusion, dead = {}, {}, None, 0
    for name, (X, labels) in run.inputs.items():
        Z, states = run.forward(X)
        predicted = Z.argmax(axis=1)
        scores[name] = run.score(Z, labels)
        wrong[name] = (predicted != labels).astype(np.uint8)
        # The test set comes last, so it has the last word here.
        confusion = confusion_matrix(predicted, labels, Z.shape[1]).tolist()
        if name == "training" and run.settings.activation == "relu":
            dead = sum(int((~H.any(axis=0)).sum()) for H in states[1:])
    return {
        "step": run.step,
        "state": run.state,
        "scores": scores,
        "wrong": wrong,
        "confusion": confusion,
        "rows": run.rows.tolist(),
        "remark": remark(run, scores, dead),
        "weights": [W[:SHOWN, :SHOWN].tolist() for W, _ in run.network.layers],
        **plane(run),
    }


def plane(run: Run) -> dict[str, Any]:
    """The outputs of the model and of its units at every grid point."""
    Z, states = run.forward(run.problem.scale(grid_points(run.problem.view)))
    Z = np.asfortranarray(Z)  # The same numbers, stored for faster maxima.
    classes = Z.shape[1]
    if run.settings.model == "perceptron":  # It is never in doubt.
        outputs = np.where(Z[:, 1:] > 0, 1.0, -1.0)
        doubt = np.zeros(len(Z))
    else:
        outputs = softmax(Z)
        doubt = (1 - outputs.max(axis=1)) / (1 - 1 / classes)
    return {
        # Positive inside a class's region, and zero on its boundary.
        "leads": [
            Z[:, m] - np.delete(Z, m, axis=1).max(axis=1)
            for m in range(classes)
        ],
        "doubt": (255 * doubt).round().astype(np.uint8),
        "units": [shades(H[:, :SHOWN]) for H in [*states, outputs]],
    }


def shades(H: Array) -> list[np.ndarray]:
    """Encode each column as bytes: -1 becomes 1, 0 is 128 and +1 is 255.

    A column that goes beyond those limits is scaled down to fit.
    """
    units = np.ascontiguousarray(H.T)
    reach = np.abs(units).max(axis=1, keepdims=True, initial=1)
    return list((128.5 + units * (127 / reach)).astype(np.uint8))
