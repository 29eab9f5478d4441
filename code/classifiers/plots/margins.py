"""An SVM's boundary, margin and support vectors (chapter 17)."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from classifiers.arrays import Array
from classifiers.plots.plane import regions
from classifiers.plots.style import GRAY, INK, legend


def band(
    scores: Callable[[Array], Array],
    vectors: Array,
    ax: Axes,
    size: float = 60,
) -> Axes:
    """Shade the regions, dash where the score is ±1, and ring `vectors`.

    Draw the points first. `size` is the area of a ring.
    """
    regions(scores, ax, resolution=80, kind="logit")
    x1, x2 = np.meshgrid(
        np.linspace(*ax.get_xlim(), 80), np.linspace(*ax.get_ylim(), 80)
    )
    z = scores(np.c_[x1.ravel(), x2.ravel()]).reshape(x1.shape)
    ax.contour(x1, x2, z, [-1, 1], colors=INK, linestyles="--", linewidths=0.6)
    ax.plot([], [], "--", color=INK, linewidth=0.8, label=r"$z = \pm 1$")
    rings(vectors, ax, size)
    return ax


def rings(vectors: Array, ax: Axes, size: float = 60) -> Axes:
    """Ring the support vectors, which are the rows of `vectors`."""
    ax.scatter(
        vectors[:, 0],
        vectors[:, 1],
        s=size,
        facecolors="none",
        edgecolors=GRAY,
        linewidths=0.6,
        label="support vector",
        zorder=4,
    )
    legend(ax)
    return ax
