"""Diagrams of the perceptron and its updates (chapter 2)."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from classifiers.arrays import Array, Integers
from classifiers.perceptron import Update
from classifiers.plots.plane import boundary, regions, scatter
from classifiers.plots.style import COLORS, GRAY, INK, WIDTH, panels


def anatomy() -> Axes:
    """The four parts of a perceptron, from its inputs to its answer."""
    _, ax = plt.subplots(figsize=(WIDTH, 2.9))
    ax.set(xlim=(-0.7, 10.3), ylim=(-2.2, 2.8), aspect="equal")
    ax.axis("off")

    def node(x: float, y: float, text: str, color: str, r: float) -> None:
        ax.add_patch(plt.Circle((x, y), r, fc="white", ec=color, lw=1.6))
        ax.text(x, y, text, ha="center", va="center", fontsize=11)

    def arrow(start: tuple[float, float], end: tuple[float, float]) -> None:
        ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>"})

    rows = [
        (1.5, "$x_1$", "$w_1$"),
        (0.55, "$x_2$", "$w_2$"),
        (-0.75, "$x_N$", "$w_N$"),
        (-1.7, "$1$", "$b$"),
    ]
    for y, name, weight in rows:
        node(0, y, name, GRAY if weight == "$b$" else COLORS[0], 0.38)
        arrow((0.4, y * 0.96), (4.05, y * 0.2))
        ax.text(
            *(2.1, y * 0.61, weight),
            ha="center",
            va="center",
            fontsize=11,
            bbox={"boxstyle": "round,pad=0.2", "fc": "white", "ec": COLORS[1]},
        )
    ax.text(0, -0.14, r"$\vdots$", ha="center", va="center", fontsize=9)
    node(4.7, 0, r"$\Sigma$", INK, 0.65)
    arrow((5.35, 0), (6.75, 0))
    ax.text(6.0, 0.2, "$z$", ha="center", fontsize=11)
    node(7.4, 0, "", COLORS[2], 0.65)
    ax.plot([7.0, 7.4, 7.4, 7.8], [-0.28, -0.28, 0.28, 0.28], color=INK)
    arrow((8.05, 0), (8.95, 0))
    ax.text(9.0, 0, "+1 or −1", va="center")
    parts = {
        0: "inputs",
        2.1: "weights\nand bias",
        4.7: "weighted\nsum",
        7.4: "activation\nfunction",
    }
    for x, part in parts.items():
        ax.text(x, 2.45, part, ha="center", va="center", weight="bold")
    return ax


def weight_arrow(w: Array, b: float, ax: Axes) -> Axes:
    """Shade both sides of the line, and draw w as an arrow from the line."""
    _sides(w, b, ax)
    foot = -b * w / (w @ w)
    style = {"arrowstyle": "-|>", "lw": 1.6, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(foot + w), tuple(foot), arrowprops=style)
    x1, x2 = foot + w * (1 + 0.4 / np.linalg.norm(w))
    ax.text(x1, x2, r"$\mathbf{w}$", ha="center", va="center")
    return ax


def update(X: Array, signs: Integers, made: Update, ax: Axes) -> Axes:
    """Ring the mistake that caused an update, and draw the line after it."""
    row, w, b = made
    few = len(X) < 20
    pad = (0.2 if few else 0.04) * np.ptp(X)
    low, high = X.min(axis=0) - pad, X.max(axis=0) + pad
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    scatter(X, signs, ax, size=40 if few else 11)
    ax.scatter(X[row, 0], X[row, 1], s=170, fc="none", ec=INK, zorder=4)
    _sides(w, b, ax)
    return ax


def updates(
    X: Array, signs: Integers, trace: Sequence[Update], numbers: Sequence[int]
) -> Sequence[Axes]:
    """A panel for each numbered update: the mistake, and the line after it."""
    titles = [f"after update {number}" for number in numbers]
    axes = panels(*titles, height=2.5, share=True)
    for ax, number in zip(axes, numbers, strict=True):
        update(X, signs, trace[number - 1], ax).label_outer()
    return axes


def margin(w: Array, b: float, X: Array, signs: Integers, ax: Axes) -> Axes:
    """Draw the line, its margin, and each example's distance from the line."""
    scatter(X, signs, ax, size=40)
    boundary(w, b, ax)
    z = X @ w + b
    for x, foot in zip(X, X - np.outer(z, w) / (w @ w), strict=True):
        ax.plot(*np.c_[x, foot], ":", color=INK, linewidth=1)
    x1, x2 = np.meshgrid(ax.get_xlim(), ax.get_ylim())
    nearest = np.abs(z).min()
    corners = w[0] * x1 + w[1] * x2 + b
    ax.contourf(x1, x2, corners, [-nearest, nearest], colors=["0.85"])
    return ax


def _sides(w: Array, b: float, ax: Axes) -> None:
    # The four corners are enough to place a straight edge exactly.
    regions(lambda X: X @ w + b, ax, resolution=2)
    boundary(w, b, ax, zorder=3.5)
