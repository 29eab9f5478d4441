"""A small decision tree, drawn as a diagram (chapter 18)."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from classifiers.plots.style import COLORS, GRAY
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


def _branch(ax: Axes, x: float, level: int, step: float, answer: str) -> None:
    ax.plot([x, x + step], [level, level + 1], "-", color=GRAY, lw=1)
    _write(ax, x + step / 2, level + 0.5, answer, fc="white", ec="none")


def _box(ax: Axes, x: float, y: float, text: str, color: str) -> None:
    tint = tuple(0.8 + 0.2 * part for part in to_rgba(color)[:3])
    _write(ax, x, y, text, boxstyle="round", fc=tint, ec=GRAY, lw=0.8)


def _write(ax: Axes, x: float, y: float, text: str, **box: object) -> None:
    ax.text(x, y, text, ha="center", va="center", fontsize=8, bbox=box)
