"""Contour lines of a predicted probability in the plane (chapter 3)."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from classifiers.arrays import Array
from classifiers.plots.style import INK


def contours(probability: Callable[[Array], Array], ax: Axes) -> None:
    """Draw the contour lines where the probability is 0.1, 0.5 and 0.9.

    `probability` takes rows (B, 2) and returns one number for each.
    """
    x1, x2, y = _on_grid(probability, ax)
    for level, style in [(0.1, ":"), (0.5, "-"), (0.9, "--")]:
        ax.contour(
            x1, x2, y, [level], colors=INK, linestyles=style, linewidths=1.1
        )
        # A contour has no legend entry, so an empty line stands in for it.
        ax.plot([], [], style, color=INK, lw=1.1, label=f"$y = {level}$")


def band(probability: Callable[[Array], Array], ax: Axes, label: str) -> None:
    """Shade the points where the probability is between 0.1 and 0.9."""
    ax.contourf(*_on_grid(probability, ax), [0.1, 0.9], colors=["0.85"])
    ax.fill([], [], color="0.85", label=label)


def _on_grid(
    probability: Callable[[Array], Array], ax: Axes
) -> tuple[Array, Array, Array]:
    x1, x2 = np.meshgrid(
        np.linspace(*ax.get_xlim(), 80), np.linspace(*ax.get_ylim(), 80)
    )
    return x1, x2, probability(np.c_[x1.ravel(), x2.ravel()]).reshape(x1.shape)
