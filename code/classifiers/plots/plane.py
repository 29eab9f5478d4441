"""Points, decision regions and boundaries in the plane."""

from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.input_checks import check_features, check_labels
from classifiers.plots.answers import class_scores
from classifiers.plots.classes import are_signs, label_styles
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
    """Mark the rows of X (B, 2) by class. Labels are numbers or words.

    `names` gives the names of the classes, and `axes` those of the features.
    Without `axes`, the axes are labeled ``x_1`` and ``x_2`` and have the same
    scale, so that angles are not distorted.
    """
    X, labels = check_features(X, columns=2), np.asarray(labels)
    if labels.dtype.kind == "f":  # Fractions and NaN are not labels.
        check_labels(np.abs(labels))
    found, inverse = np.unique(labels, return_inverse=True)
    places = check_labels(inverse.reshape(labels.shape), rows=len(X))
    ax = ax or plt.subplots(figsize=(4.4, 3.6))[1]
    classes = found.tolist()
    styles = label_styles(classes, ax)
    entries = _legend_entries(classes, styles, names)
    for place, m in enumerate(styles):
        ax.scatter(
            X[places == place, 0],
            X[places == place, 1],
            s=size or np.clip(320 / np.sqrt(len(X)), 4, 55),
            color=COLORS[m % len(COLORS)],
            marker=MARKERS[m % len(MARKERS)],
            edgecolors="white",
            linewidths=0.4 * (len(X) <= DENSE),
            label=entries[place],
            rasterized=len(X) > DENSE,
            zorder=3,
        )
    if axes is None:
        axes = ("$x_1$", "$x_2$")
        ax.set_aspect("equal")
    ax.set(xlabel=axes[0], ylabel=axes[1])
    legend(ax)
    return ax


def _legend_entries(
    classes: list, styles: list[int], names: Sequence[str] | None
) -> Sequence[str]:
    """Names go by class number or, for labels such as 1 and 2, in order."""
    if are_signs(classes):
        names = names or ("sign −1", "sign +1")
    if not names:
        return [
            x if isinstance(x, str) else f"class {int(x)}" for x in classes
        ]
    if len(names) == len(classes):
        return names
    return [names[m] for m in styles]


def regions(
    classify: Callable[[Array], ArrayLike],
    ax: Axes | None = None,
    *,
    resolution: int = 150,
    kind: str | None = None,
) -> Axes:
    """Shade the part of the plane in view by the class predicted there.

    `classify` takes rows (B, 2). It returns a score for each class (B, M), or
    one answer for each row: a label, a logit or the probability of class 1.
    Labels give jagged edges, and the others smooth ones. Draw the points
    first: they set the axis limits, and the regions take their colors.

    `kind` is "label", "logit" or "probability". Without it, the kind is
    inferred from the values that `classify` returns, which may mean calling
    it on points outside the view too. A float that is the same everywhere
    counts as a logit, unless it is the label of a plotted point.
    """
    ax = ax or plt.gca()
    xlim, ylim = _freeze(ax)
    x1, x2 = np.meshgrid(
        np.linspace(*xlim, resolution), np.linspace(*ylim, resolution)
    )
    grid = np.c_[x1.ravel(), x2.ravel()]
    scores, styles = class_scores(classify, grid, ax, kind)
    for m in np.unique(scores.argmax(axis=1)):
        others = np.delete(scores, m, axis=1)  # none, if there is one label
        lead = scores[:, m] - (others.max(axis=1) if others.size else 0)
        # A tie goes to the first class, as it does in argmax.
        tied = lead == 0
        lead[tied] = np.where(scores[tied].argmax(axis=1) == m, 1e-9, -1e-9)
        lead = lead.reshape(x1.shape)
        color = COLORS[styles[m] % len(COLORS)]
        ax.contourf(x1, x2, lead, [0, np.inf], colors=[color], alpha=0.16)
        if lead.min() < 0:
            ax.contour(x1, x2, lead, [0], colors=[INK], linewidths=0.6)
    return ax


def boundary(
    w: ArrayLike, b: float, ax: Axes | None = None, **style: object
) -> Axes:
    """Draw the line ``w @ x + b = 0``, or nothing if w is all zeros."""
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
