"""A decision tree, drawn as a diagram or as rectangles (chapter 18)."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba

from classifiers.plots.style import COLORS, GRAY, INK
from classifiers.trees import Tree


def diagram(
    tree: Tree, ax: Axes, features: Sequence[str], classes: Sequence[str]
) -> Axes:
    """A box for each node, with its test or its label, and its counts."""
    places = {0: (0.0, 0)}
    for node, feature in enumerate(tree.feature):  # Parents come first.
        x, level = places[node]
        label = tree.value[node].argmax()
        title, color = classes[label], COLORS[label % len(COLORS)]
        if feature >= 0:
            title = f"{features[feature]} ≤ {tree.threshold[node]:g}?"
            color = "white"
            for side, answer in enumerate(("yes", "no")):
                step = (side - 0.5) / 2**level
                places[tree.left[node] + side] = (x + step, level + 1)
                _branch(ax, x, level, step, answer)
        counts = tree.value[node] * tree.size[node]
        text = title + "\n" + ", ".join(f"{count:.0f}" for count in counts)
        _box(ax, x, level, text, color)
    deepest = max(level for _, level in places.values())
    ax.set(xlim=(-1, 1), ylim=(deepest + 0.3, -0.3))
    ax.axis("off")
    return ax


def cuts(tree: Tree, ax: Axes) -> Axes:
    """Shade the leaves of a tree on two features, and draw its splits.

    The deepest splits are thick. Draw the points first: they set the view.
    """
    # A node's rectangle has a row for each feature, with its two limits.
    boxes = {0: (np.array([ax.get_xlim(), ax.get_ylim()]), 0)}
    leaves, colors, splits, levels = [], [], [], []
    for node, feature in enumerate(tree.feature):  # Parents come first.
        box, level = boxes[node]
        if feature < 0:
            leaves.append(np.c_[box[0, [0, 1, 1, 0]], box[1, [0, 0, 1, 1]]])
            colors.append(COLORS[tree.value[node].argmax() % len(COLORS)])
            continue
        left, right, ends = box.copy(), box.copy(), box.T.copy()
        threshold = tree.threshold[node]
        left[feature, 1] = right[feature, 0] = ends[:, feature] = threshold
        boxes[tree.left[node]] = left, level + 1
        boxes[tree.left[node] + 1] = right, level + 1
        splits.append(ends)
        levels.append(level)
    widths = [1.5 if level == levels[-1] else 0.5 for level in levels]
    shades = PolyCollection(leaves, facecolors=colors, alpha=0.16, lw=0)
    lines = LineCollection(splits, colors=INK, linewidths=widths, zorder=4)
    ax.add_collection(shades, autolim=False)
    ax.add_collection(lines, autolim=False)
    return ax


def _branch(ax: Axes, x: float, level: int, step: float, answer: str) -> None:
    ax.plot([x, x + step], [level, level + 1], "-", color=GRAY, lw=1)
    _write(ax, x + step / 2, level + 0.5, answer, fc="white", ec="none")


def _box(ax: Axes, x: float, y: float, text: str, color: str) -> None:
    tint = tuple(0.8 + 0.2 * part for part in to_rgba(color)[:3])
    _write(ax, x, y, text, boxstyle="round", fc=tint, ec=GRAY, lw=0.8)


def _write(ax: Axes, x: float, y: float, text: str, **box: object) -> None:
    ax.text(x, y, text, ha="center", va="center", fontsize=8, bbox=box)
