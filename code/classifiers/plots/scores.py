"""Histograms of two classes' scores, cut by a threshold (chapter 12)."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from classifiers.arrays import Array, Integers
from classifiers.plots.style import COLORS, INK


def score_histograms(
    scores: Array,
    labels: Integers,
    threshold: float,
    names: Sequence[str],
    ax: Axes,
) -> Axes:
    """Draw probabilities (B,) on a logit scale, class 0 up and class 1 down.

    Both histograms have the same area, and are filled above the threshold.
    So their four pieces lie as the cells of a confusion matrix do.
    """
    edges = 1 / (1 + np.exp(-np.linspace(-14, 7, 36)))
    above = np.maximum(edges, threshold)
    tallest = 0.0
    for m, sign in enumerate([1, -1]):
        inside = np.clip(scores[labels == m], edges[0], edges[-1])
        fractions = np.histogram(inside, edges)[0] / len(inside)
        heights, tallest = sign * fractions, max(tallest, fractions.max())
        ax.stairs(heights, above, fill=True, color=COLORS[m], alpha=0.5, lw=0)
        ax.stairs(heights, edges, color=COLORS[m], linestyle="-", lw=1.2)
    ax.axhline(0, color=INK, linestyle="-", lw=0.6)
    ax.axvline(threshold, color=INK, linestyle="-", lw=1.2)
    ax.set(xscale="logit", xlim=edges[[0, -1]], xlabel="score")
    ax.set_xticks([0.001, 0.5, 0.999], ["0.001", "0.5", "0.999"])
    ax.set_yticks([tallest / 2, -tallest / 2], names, rotation=90, va="center")
    ax.set(
        ylabel="fraction of the class", ylim=(-1.1 * tallest, 1.1 * tallest)
    )
    ax.tick_params(axis="y", length=0)
    ax.minorticks_off()
    return ax
