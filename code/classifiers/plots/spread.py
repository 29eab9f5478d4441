"""The results of repeated runs, drawn so that their variation shows."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from classifiers.plots.style import COLORS, INK, legend


def strips(runs: Mapping[str, ArrayLike], ax: Axes) -> Axes:
    """A row for each name, with a dot for each run and a bar at the mean."""
    for row, results in enumerate(runs.values()):
        values = np.asarray(results)
        heights = row + np.linspace(-0.2, 0.2, len(values))
        ax.scatter(values, heights, s=12, color=COLORS[0], alpha=0.7, lw=0)
        ax.vlines(values.mean(), row - 0.33, row + 0.33, color=INK, lw=1.5)
    ax.set_yticks(range(len(runs)), list(runs))
    ax.set_ylim(len(runs) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    return ax


def band(x: ArrayLike, runs: ArrayLike, ax: Axes, label: str) -> Axes:
    """Plot the mean of each row of `runs`, and shade the row's range."""
    runs = np.asarray(runs)
    (line,) = ax.plot(x, runs.mean(axis=1), marker=".", label=label)
    low, high = runs.min(axis=1), runs.max(axis=1)
    ax.fill_between(x, low, high, color=line.get_color(), alpha=0.18, lw=0)
    legend(ax)
    return ax
