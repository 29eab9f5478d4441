"""Bars for words, and the diagram of an embedding lookup (chapter 20)."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from classifiers.activations import softmax
from classifiers.arrays import Array
from classifiers.plots.style import COLORS, GRAY, INK, WIDTH

ROW = 0.42  # the height of a row of a table


def word_bars(words: Sequence[str], values: Array, ax: Axes) -> Axes:
    """A horizontal bar for each word, the first at the top."""
    ax.barh(range(len(words)), values, color=COLORS[0])
    ax.set_yticks(range(len(words)), words)
    ax.tick_params(axis="y", length=0)
    ax.invert_yaxis()
    return ax


def lookup_diagram(
    words: Sequence[str],
    E: Array,
    W: Array,
    b: Array,
    context: int,
    label: int,
) -> Axes:
    """One example's path from a row of E to the softmax, and back."""
    z = W @ E[context] + b
    y = softmax(z[None])[0]
    delta = y - np.eye(len(y))[label]
    dE = np.zeros_like(E)
    dE[context] = W.T @ delta

    _, ax = plt.subplots(figsize=(WIDTH, 3.0))
    ax.set(xlim=(-0.8, 10.8), ylim=(-3.3, 1.2))
    ax.set_axis_off()
    low = -2.5
    _table(ax, 0, 0, E, "embeddings $E$", context)
    _table(ax, 3, 0, E[[context]], r"features $\mathbf{h}$", 0)
    _table(ax, 6.4, 0, z[:, None], r"logits $\mathbf{z}$")
    _table(ax, 9, 0, y[:, None], r"probabilities $\mathbf{y}$")
    _table(ax, 6.4, low, delta[:, None], r"$\mathbf{\delta}$")
    _table(ax, 3, low, dE[[context]], r"gradient for $\mathbf{h}$", 0)
    _table(ax, 0, low, dE, "gradient for $E$", context)
    for row, word in enumerate(words):
        height = ROW * ((len(words) - 1) / 2 - row)
        ax.text(-0.1, height, word, ha="right", va="center")
        ax.text(-0.1, low + height, word, ha="right", va="center")
        ax.text(10.1, height, word, va="center")
    _arrow(ax, 2, 3, 0, "look up")
    _arrow(ax, 5, 6.4, 0, r"$W\mathbf{h} + \mathbf{b}$")
    _arrow(ax, 7.4, 9, 0, "softmax")
    ax.plot([9.5, 9.5], [-ROW * len(words) / 2, low], color=INK, lw=1)
    _arrow(ax, 9.55, 7.4, low, f"subtract 1\nat “{words[label]}”")
    _arrow(ax, 6.4, 5, low, r"$W^\top \mathbf{\delta}$")
    _arrow(ax, 3, 2, low, "add")
    return ax


def _table(
    ax: Axes,
    left: float,
    middle: float,
    values: Array,
    title: str,
    shaded: int | None = None,
) -> None:
    top = middle + ROW * len(values) / 2
    ax.text(left + values.shape[1] / 2, top + 0.12, title, ha="center")
    for (row, column), value in np.ndenumerate(values):
        x, y = left + column, top - ROW * (row + 1)
        fill = "#CFE5F3" if row == shaded else "white"
        ax.add_patch(Rectangle((x, y), 1, ROW, fc=fill, ec=GRAY, lw=0.8))
        number = f"{value:.3f}" if value % 1 else f"{value:.0f}"
        number = number.replace("-", "−")
        ax.text(x + 0.5, y + ROW / 2, number, ha="center", va="center")


def _arrow(ax: Axes, start: float, end: float, y: float, text: str) -> None:
    style = {"arrowstyle": "->", "color": INK}
    ax.annotate("", (end, y), (start, y), arrowprops=style)
    ax.text((start + end) / 2, y + 0.12, text, ha="center", fontsize=8.5)
