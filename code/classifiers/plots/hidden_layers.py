"""Diagrams of hidden layers (chapter 6)."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from classifiers.arrays import Array, Integers
from classifiers.network import Network, forward, logits
from classifiers.plots.plane import boundary, regions, scatter
from classifiers.plots.style import COLORS, GRAY, WIDTH, panels


def number(value: float) -> str:
    """A short numeral with a true minus sign, and never "−0"."""
    return f"{value + 0.0:g}".replace("-", "−")


def wiring(
    layers: Sequence[tuple[Array, Array]], values: Mapping[str, Array]
) -> Axes:
    """Two small layers, with a titled column of circles for each value."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.0))
    ax.set(xlim=(-1, 11), ylim=(-2.6, 2.9), aspect="equal")
    ax.axis("off")
    columns = [
        np.c_[np.full(n, 5.0 * v), 1.6 * ((n - 1) / 2 - np.arange(n))]
        for v, n in enumerate(map(len, values.values()))
    ]
    for (W, b), (starts, ends) in zip(layers, pairwise(columns), strict=True):
        for (j, k), weight in np.ndenumerate(W):
            ax.plot(*np.c_[starts[k], ends[j]], "-", color=GRAY, lw=0.8)
            fraction = 0.77 if len(starts) < len(ends) else 0.23
            x, y = starts[k] + fraction * (ends[j] - starts[k])
            ax.text(
                x,
                y,
                number(float(weight)),
                color=COLORS[1],
                ha="center",
                va="center",
                bbox={"fc": "white", "ec": GRAY, "lw": 0.4, "pad": 2.5},
            )
        for (across, up), bias in zip(ends, b, strict=True):
            label = f"bias {number(bias)}"
            ax.text(across, up - 0.77, label, color=COLORS[1], ha="center")
    for centers, (name, column) in zip(columns, values.items(), strict=True):
        ax.text(centers[0, 0], 2.5, name, ha="center")
        for (x, y), value in zip(centers, column, strict=True):
            disk = plt.Circle((x, y), 0.46, fc="white", ec=COLORS[0], lw=1.6)
            ax.add_patch(disk).set_zorder(2.5)
            ax.text(x, y, number(value), ha="center", va="center")
    return ax


def bent_space(
    networks: Mapping[str, Network], X: Array, labels: Integers
) -> Sequence[Axes]:
    """A column for each network: its inputs above, its two units below."""
    count = len(networks)
    axes = panels(*networks, *[""] * count, columns=count, height=2.35)
    for i, network in enumerate(networks.values()):
        before_and_after(network, X, labels, axes[i], axes[count + i])
        if i > 0:
            for ax in axes[i::count]:
                ax.set(ylabel="", yticklabels=[])
    return axes


def before_and_after(
    network: Network, X: Array, labels: Integers, before: Axes, after: Axes
) -> None:
    """The points, a grid and the boundary, on either side of two units."""

    def hidden(points: Array) -> Array:
        return forward(network, points)[1][1]

    scatter(X, labels, before, size=10)
    scatter(hidden(X), labels, after, axes=("$h_1$", "$h_2$"), size=10)
    before.set(xlim=(-2, 2), ylim=(-2, 2), xticks=[-2, 0, 2])
    after.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), xticks=[-1, 0, 1])
    before.set(yticks=[-2, 0, 2])
    after.set(yticks=[-1, 0, 1], aspect="equal")
    along, lines = np.linspace(-2, 2, 200), []
    for at in np.linspace(-2, 2, 9):
        across = np.full_like(along, at)
        lines += [np.c_[along, across], np.c_[across, along]]
    gap = np.full((1, 2), np.nan)  # It lifts the pen between two lines.
    grid = np.concatenate([part for line in lines for part in (line, gap)])
    before.plot(*grid.T, "-", color=GRAY, lw=0.3, alpha=0.6)
    after.plot(*hidden(grid).T, "-", color=GRAY, lw=0.3, alpha=0.6)
    (W1, b1), (W2, b2) = network.layers
    regions(lambda points: logits(network, points), before, resolution=100)
    regions(lambda H: H @ W2.T + b2, after, resolution=2)
    for w, b in zip(W1, b1, strict=True):
        boundary(w, b, before, linestyle="--", label="a hidden unit's $a=0$")


def layer_histograms(states: Sequence[Array], ax: Axes) -> Axes:
    """An upright histogram of each layer's outputs, from -1 to 1.

    Each is mirrored, and scaled so that its longest bar has the same length.
    """
    edges = np.linspace(-1, 1, 32)
    for v, H in enumerate(states, start=1):
        counts, _ = np.histogram(H, edges)
        half = np.repeat(0.42 * counts / counts.max(), 2)
        heights = np.repeat(edges, 2)[1:-1]
        ax.fill_betweenx(heights, v - half, v + half, color=COLORS[0], lw=0)
    ax.set(xlabel="hidden layer $v$", xticks=range(1, len(states) + 1))
    ax.set(xlim=(0.4, len(states) + 0.6))
    ax.set(ylabel="output $h$", ylim=(-1.05, 1.05), yticks=[-1, 0, 1])
    return ax
