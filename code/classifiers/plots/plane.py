"""Points, decision regions and boundaries in the plane."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.input_checks import check_features, check_labels
from classifiers.plots.style import COLORS, INK, MARKERS, legend

#: Beyond this many points a picture is lighter than a list of shapes.
DENSE = 600


def scatter(
    X: ArrayLike,
    labels: ArrayLike,
    ax: Axes | None = None,
    *,
    names: Sequence[str] | None = None,
    axes: tuple[str, str] | None = None,
    size: float | None = None,
) -> Axes:
    """Mark the rows of X (B, 2) by class. Labels count from 0, or are ±1.

    `names` are the classes' and `axes` the features'. Unnamed axes are
    x_1 and x_2, drawn to one scale so that angles look true.
    """
    X, labels = check_features(X, columns=2), np.asarray(labels)
    if -1 in labels and np.isin(labels, (-1, 1)).all():
        labels, names = labels > 0, names or ("sign −1", "sign +1")
    labels = check_labels(labels, rows=len(X))
    ax = ax or plt.subplots(figsize=(4.4, 3.6))[1]
    for m in np.unique(labels):
        ax.scatter(
            X[labels == m, 0],
            X[labels == m, 1],
            s=size or np.clip(320 / np.sqrt(len(X)), 4, 55),
            color=COLORS[m % len(COLORS)],
            marker=MARKERS[m % len(MARKERS)],
            edgecolors="white",
            linewidths=0.4 * (len(X) <= DENSE),
            label=names[m] if names else f"class {m}",
            rasterized=len(X) > DENSE,
            zorder=3,
        )
    if axes is None:
        axes = ("$x_1$", "$x_2$")
        ax.set_aspect("equal")
    ax.set(xlabel=axes[0], ylabel=axes[1])
    legend(ax)
    return ax


def regions(
    classify: Callable[[Array], ArrayLike],
    ax: Axes | None = None,
    *,
    resolution: int = 150,
) -> Axes:
    """Shade the part of the plane in view by the class predicted there.

    `classify` takes rows (B, 2). It returns labels or signs (B,), one logit
    for each row (B,), or a score for each class (B, M). Logits and scores
    give smooth edges. Draw the points first: they decide what is in view.
    """
    ax = ax or plt.gca()
    xlim, ylim = _freeze(ax)
    x1, x2 = np.meshgrid(
        np.linspace(*xlim, resolution), np.linspace(*ylim, resolution)
    )
    scores = _scores(np.asarray(classify(np.c_[x1.ravel(), x2.ravel()])))
    for m in np.unique(scores.argmax(axis=1)):
        lead = scores[:, m] - np.delete(scores, m, axis=1).max(axis=1)
        # A tie goes to the first class, as it does in argmax.
        tied = lead == 0
        lead[tied] = np.where(scores[tied].argmax(axis=1) == m, 1e-9, -1e-9)
        lead = lead.reshape(x1.shape)
        color = COLORS[m % len(COLORS)]
        ax.contourf(x1, x2, lead, [0, np.inf], colors=[color], alpha=0.16)
        if lead.min() < 0:
            ax.contour(x1, x2, lead, [0], colors=[INK], linewidths=0.6)
    return ax


def _scores(answers: np.ndarray) -> Array:
    """Any kind of answer as a score for each of at least two classes."""
    if answers.ndim == 2 and answers.shape[1] > 1:
        return answers.astype(float)
    answers = answers.ravel()
    if answers.dtype.kind == "f":
        return np.c_[np.zeros(len(answers)), answers]
    classes = np.maximum(answers, 0)  # The sign -1 is class 0.
    return np.eye(max(classes.max() + 1, 2))[classes]


def boundary(
    w: ArrayLike, b: float, ax: Axes | None = None, **style: object
) -> Axes:
    """Draw the line w·x + b = 0 across the view. Zero weights have none."""
    ax = ax or plt.gca()
    w = np.asarray(w, dtype=float).ravel()
    if w.shape != (2,):
        raise ValueError(f"a line in the plane has 2 weights, not {len(w)}")
    _freeze(ax)
    if w.any():
        closest = -b * w / (w @ w)  # the line's point nearest the origin
        along = np.array([-w[1], w[0]]) / np.linalg.norm(w)
        line = ax.axline(tuple(closest), tuple(closest + along))
        line.update({"color": INK, "linestyle": "-", "lw": 1.3} | style)
        legend(ax)
    return ax


def _freeze(ax: Axes) -> tuple[tuple[float, float], tuple[float, float]]:
    """Keep the view where it is, whatever is drawn next."""
    return ax.set_xlim(ax.get_xlim()), ax.set_ylim(ax.get_ylim())
