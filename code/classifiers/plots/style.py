"""Colors, markers, type and layout."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.rcsetup import cycler

#: Okabe and Ito's colors, which stay distinct for color-blind readers.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
#: A shape for each class, so that a figure reads without color too.
MARKERS = ("o", "^", "s", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))
#: The color of text and of decision boundaries.
INK = "#222222"
#: The color of axes and of reference lines.
GRAY = "#767676"

#: The widest figure, in inches, that fits a printed page.
WIDTH = 6.4


def use_style() -> None:
    """Make every later Matplotlib figure look like the book's."""
    plt.rcParams.update(
        {
            "figure.figsize": (5.2, 3.2),
            "figure.dpi": 130,
            "figure.constrained_layout.use": True,
            # Opaque, so that a figure reads on a dark page too.
            "figure.facecolor": "white",
            "font.size": 9.5,
            "text.color": INK,
            "axes.titlesize": 9.5,
            "axes.labelcolor": INK,
            "axes.edgecolor": GRAY,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": cycler(color=COLORS, linestyle=DASHES),
            "lines.linewidth": 1.6,
            "lines.markersize": 4.5,
            "xtick.color": GRAY,
            "ytick.color": GRAY,
            "xtick.labelcolor": INK,
            "ytick.labelcolor": INK,
            "xtick.labelsize": 8.5,
            "ytick.labelsize": 8.5,
            "legend.frameon": False,
            "legend.fontsize": 9,
            "image.cmap": "cividis",
        }
    )


def panels(
    *titles: str,
    columns: int | None = None,
    height: float = 2.9,
    share: bool = False,
) -> Sequence[Axes]:
    """A full-width figure with one titled panel for each title.

    `height` is one row's, in inches. With `share`, all have the same axes.
    """
    columns = columns or len(titles)
    rows = -(-len(titles) // columns)
    figure, grid = plt.subplots(
        rows,
        columns,
        figsize=(WIDTH, height * rows),
        sharex=share,
        sharey=share,
        squeeze=False,
    )
    for ax, title in zip(grid.flat, titles, strict=False):
        ax.set_title(title)
    for spare in grid.flat[len(titles) :]:
        spare.remove()
    return figure.axes


def legend(ax: Axes) -> None:
    """Draw one legend for the whole figure of `ax`, below the panels."""
    figure = ax.figure
    entries: dict[str, Artist] = {}
    for panel in figure.axes:
        handles, names = panel.get_legend_handles_labels()
        entries.update(zip(names, handles, strict=True))
    figure.legends.clear()
    if entries:
        letters = sum(len(name) + 7 for name in entries) / len(entries)
        box = figure.legend(
            entries.values(),
            entries.keys(),
            loc="outside lower center",
            ncols=max(1, int(14 * figure.bbox.width / figure.dpi / letters)),
            columnspacing=1.4,
            handletextpad=0.5,
        )
        # However small the points are, their shapes must show here.
        for handle in box.legend_handles:
            if isinstance(handle, PathCollection):
                handle.set_sizes([30])
