"""Computation graphs and matrix products (chapter 7)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from classifiers.plots.hidden_layers import number
from classifiers.plots.style import COLORS, GRAY, INK, WIDTH, panels


class Box(NamedTuple):
    """A node's place in a drawing, and what is written in it."""

    place: tuple[float, float]
    formula: str
    value: float
    gradient: float


def graph(
    boxes: Mapping[str, Box],
    slopes: Mapping[tuple[str, str], float],
    height: float,
) -> Axes:
    """Boxes by name, joined by arrows that carry their local derivatives."""
    _, ax = plt.subplots(figsize=(WIDTH, height))
    ax.axis("off")
    places = np.array([box.place for box in boxes.values()])
    low, high = places.min(axis=0) - 0.3, places.max(axis=0) + 0.3
    ax.set(xlim=(low[0], high[0]), ylim=(low[1] - 0.4, high[1] + 0.2))
    frames = {}
    for name, box in boxes.items():
        frames[name] = ax.text(
            *box.place,
            s=f"{box.formula}\n{number(box.value)}",
            ha="center",
            va="center",
            linespacing=1.5,
            bbox={"boxstyle": "round,pad=0.4", "fc": "white", "ec": COLORS[0]},
        )
        ax.annotate(
            rf"$\bar{{{name}}}$ = {number(box.gradient)}",
            box.place,
            (0, -31),
            textcoords="offset points",
            ha="center",
            color=COLORS[1],
            weight="bold",
        )
    for (source, target), derivative in slopes.items():
        start, end = np.array([boxes[source].place, boxes[target].place])
        arrow = {"arrowstyle": "-|>", "color": GRAY}
        ends = {
            "patchA": frames[source].get_bbox_patch(),
            "patchB": frames[target].get_bbox_patch(),
        }
        ax.annotate("", tuple(end), tuple(start), arrowprops=arrow | ends)
        ax.annotate(
            f"× {number(derivative)}",
            tuple(0.52 * start + 0.48 * end),
            (0, 7),
            textcoords="offset points",
            ha="center",
            fontsize=8.5,
        )
    return ax


def products() -> Sequence[Axes]:
    """A layer's three matrix products, each with one entry picked out."""
    sizes = {"$S$": 4, r"$n_\mathrm{in}$": 2, r"$n_\mathrm{out}$": 3}
    S, n_in, n_out = sizes
    axes = panels(
        "forward: add over the inputs",
        "backward to the weights: add over the examples",
        "backward to the inputs: add over the units",
        columns=1,
        height=1.45,
    )
    rows = [
        (["$H$", r"$W^\top$", "$A$"], S, n_in, n_out),
        ([r"$\Delta^\top$", "$H$", r"$\bar{W}$"], n_out, S, n_in),
        ([r"$\Delta$", "$W$", r"$\bar{H}$"], S, n_out, n_in),
    ]
    for ax, (names, down, summed, across) in zip(axes, rows, strict=True):
        ax.set(xlim=(-5, 25), ylim=(-2.1, 2.1), aspect="equal")
        ax.axis("off")
        shapes = [(down, summed), (summed, across), (down, across)]
        for i, (name, shape) in enumerate(zip(names, shapes, strict=True)):
            cells = np.zeros([sizes[side] for side in shape], dtype=bool)
            # The second row, the first column, and the entry they give.
            cells[slice(None) if i == 1 else 1, 0 if i else slice(None)] = True
            _grid(ax, 10.5 * i, cells, COLORS[i == 2])
            label = f"{name}\n({shape[0]}, {shape[1]})"
            left = 10.5 * i - 2.3 - cells.shape[1] / 2
            ax.text(left, 0, label, ha="center", va="center")
        for at, sign in [(3.6, "@"), (13.8, "=")]:
            ax.text(at, 0, sign, ha="center", va="center", fontsize=12)
    return axes


def _grid(ax: Axes, middle: float, filled: np.ndarray, color: str) -> None:
    rows, columns = filled.shape
    for (row, column), on in np.ndenumerate(filled):
        corner = (middle - columns / 2 + column, rows / 2 - row - 1)
        face = color if on else "white"
        ax.add_patch(plt.Rectangle(corner, 1, 1, fc=face, ec=INK, lw=0.6))
