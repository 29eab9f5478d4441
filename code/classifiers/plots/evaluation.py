"""Confusion matrices and reliability diagrams (chapters 12 and 13)."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from classifiers.arrays import Integers
from classifiers.calibration import Bins
from classifiers.plots.style import COLORS, GRAY, INK
from classifiers.uncertainty import wilson_interval


def confusion(
    matrix: Integers,
    names: Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Print the counts in a grid, shaded by their fraction of each row."""
    classes = len(matrix)
    side = min(2.0 + 0.28 * classes, 6.4)
    ax = ax or plt.subplots(figsize=(side + 0.4, side))[1]
    fractions = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    ticks = np.arange(classes)
    ax.pcolormesh(ticks, ticks, fractions, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(matrix):
        ink = (
            "white" if fractions[row, column] > 0.6 else INK if count else GRAY
        )
        ax.text(column, row, str(count), ha="center", va="center", color=ink)
    names = [str(name) for name in (ticks if names is None else names)]
    # A name is shown as it is, even if it has dollar signs in it.
    ax.set_xticks(ticks, names, parse_math=False)
    ax.set_yticks(ticks, names, parse_math=False)
    if classes * max(map(len, names)) > 30:
        plt.setp(ax.get_xticklabels(), rotation=45, ha="right")
    ax.set(xlabel="predicted class", ylabel="true class", aspect="equal")
    ax.set_ylim(classes - 0.5, -0.5)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return ax


def reliability(
    bins: Bins, ax: Axes | None = None, *, of: str = "probability of class 1"
) -> Axes:
    """Plot observed frequencies against forecasts, with 95% intervals."""
    ax = ax or plt.subplots(figsize=(3.6, 3.4))[1]
    forecast, observed, counts = (part[bins.counts > 0] for part in bins)
    intervals = [
        wilson_interval(round(fraction * count), count)
        for fraction, count in zip(observed, counts, strict=True)
    ]
    ax.plot([0, 1], [0, 1], ":", color=GRAY, lw=1.2)
    ax.vlines(forecast, *np.transpose(intervals), color=COLORS[0], lw=1)
    ax.plot(forecast, observed, "o-", color=COLORS[0], lw=1.2, markersize=4)
    ax.set(xlabel=of, ylabel="observed frequency", aspect="equal")
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return ax
