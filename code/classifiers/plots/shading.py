"""A two-class model's probabilities over the plane (chapter 11)."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from classifiers.arrays import Array
from classifiers.plots.style import COLORS, INK

#: The probabilities at which the shade changes. The middle band is white.
LEVELS = (0.01, 0.1, 0.3, 0.45, 0.55, 0.7, 0.9, 0.99)


def shade(probability: Callable[[Array], Array], ax: Axes) -> Axes:
    """Shade the view by the probability (B,) of class 1 for rows (B, 2).

    The more confident the model, the deeper the color of the class. Draw the
    points first, since they set the view. The decision boundary is drawn too,
    unless the whole view is white.
    """
    x1, x2 = np.meshgrid(
        np.linspace(*ax.set_xlim(ax.get_xlim()), 110),
        np.linspace(*ax.set_ylim(ax.get_ylim()), 110),
    )
    y = probability(np.c_[x1.ravel(), x2.ravel()]).reshape(x1.shape)
    # Contours are interpolated, which suits logits better than probabilities.
    z, levels = _logit(y), _logit(np.array(LEVELS))
    scale = LinearSegmentedColormap.from_list("", [COLORS[0], "w", COLORS[1]])
    colors = scale(np.linspace(0.27, 0.73, len(LEVELS) + 1))
    ax.contourf(x1, x2, z, [-np.inf, *levels, np.inf], colors=colors)
    if z.min() < 0 < z.max() and np.abs(z).max() > np.abs(levels).min():
        ax.contour(x1, x2, z, [0], colors=[INK], linewidths=0.6)
    return ax


def _logit(y: Array) -> Array:
    y = np.clip(y, 1e-15, 1 - 1e-15)
    return np.log(y / (1 - y))
