"""One step shared between two processes (chapter 10)."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.text import Text

from classifiers.plots.style import COLORS, GRAY, INK, WIDTH


def shared_step() -> Axes:
    """Draw how two processes split a batch of four and combine gradients."""
    _, ax = plt.subplots(figsize=(WIDTH, 2.1))
    ax.set(xlim=(-0.5, 4.55), ylim=(-1.6, 1.6))
    ax.axis("off")

    def box(x: float, y: float, text: str, color: str) -> Text:
        frame = {"boxstyle": "round,pad=0.5", "fc": "white", "ec": color}
        return ax.text(x, y, text, ha="center", va="center", bbox=frame)

    def arrow(start: Text, end: Text) -> None:
        look = {"arrowstyle": "->", "color": INK, "shrinkA": 7, "shrinkB": 7}
        ax.annotate("", (0, 0.5), (1, 0.5), end, start, look)

    batch = box(0, 0, "a batch\n$S = 4$", GRAY)
    exchange = box(2.6, 0, "all-reduce\n$g = (3 + 5)\\,/\\,4$", GRAY)
    for p, (y, count, mean) in enumerate([(1, 3, 1), (-1, 1, 5)], start=1):
        shard = f"one process\n$S_{p} = {count}$, $g_{p} = {mean}$"
        before = box(1.2, y, shard, COLORS[p - 1])
        update = "its own copy\n$θ \\leftarrow θ - 2α$"
        after = box(4, y, update, COLORS[p - 1])
        for start, end in [
            (batch, before),
            (before, exchange),
            (exchange, after),
        ]:
            arrow(start, end)
    return ax
