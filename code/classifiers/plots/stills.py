"""The layout of a few frames of a moving figure, each under a heading."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure

from classifiers.plots.style import WIDTH

#: The letters of a heading that fit in an inch, and a line's height in inches.
LETTERS, LINE = 15, 0.15


def draw_stills(
    figure: Figure,
    fill: Callable[[Sequence[Axes], int], tuple[list[str], str]],
    count: int,
    widths: Sequence[float],
    height: float,
    stacked: bool,
) -> None:
    """Give each of `count` stills a column of panels or, if `stacked`, a row.

    ``fill(panels, n)`` draws still n, and returns the parts of its heading
    and its text. Each panel is `height` inches high.
    """
    if stacked:
        grid = figure.add_gridspec(2 * count, len(widths), width_ratios=widths)
        cells = [
            [grid[row, :], *(grid[row + 1, p] for p in range(len(widths)))]
            for row in range(0, 2 * count, 2)
        ]
    else:
        grid = figure.add_gridspec(1 + len(widths), count)
        cells = [
            [grid[row, n] for row in range(grid.nrows)] for n in range(count)
        ]
    stills = [[figure.add_subplot(cell) for cell in own] for own in cells]

    letters = int(LETTERS * (WIDTH / (1 if stacked else count) - 0.3))
    lines = 0
    for n, (top, *panels) in enumerate(stills):
        heading, text = fill(panels, n)
        bold = [", ".join(heading)] if stacked else heading
        plain = textwrap.wrap(text, letters)
        _write(top, bold, plain)
        lines = max(lines, len(bold) + len(plain))
    for alike in zip(*stills, strict=True):
        if stacked:
            _label_once([ax.xaxis for ax in reversed(alike)])
        else:
            _label_once([ax.yaxis for ax in alike])

    is_heading = np.arange(grid.nrows) % (2 if stacked else grid.nrows) == 0
    rows = np.where(is_heading, LINE * lines, height)
    # Labels take about a quarter of a panel's height, and none of a heading's.
    grid.set_height_ratios(np.where(is_heading, rows, 0.75 * rows).tolist())
    figure.set_size_inches(WIDTH, rows.sum() + 0.3 * bool(figure.legends))


def _write(ax: Axes, bold: list[str], plain: list[str]) -> None:
    ax.axis("off")
    for number, line in enumerate(bold + plain):
        ax.annotate(
            line,
            (0.5, 1),
            (0, -72 * LINE * (number + 0.8)),
            xycoords="axes fraction",
            textcoords="offset points",
            ha="center",
            size=8.5,
            weight="bold" if number < len(bold) else "normal",
            parse_math=False,
        )


def _label_once(axes: list[Axis]) -> None:
    """If all these axes read the same, leave the labels on the first."""
    readings = {
        (
            axis.get_label_text(),
            *axis.get_view_interval(),
            *(label.get_text() for label in axis.get_ticklabels()),
        )
        for axis in axes
    }
    if len(readings) == 1:
        for axis in axes[1:]:
            axis.set_label_text("")
            axis.set_tick_params(which="both", label1On=False)
