"""Figures that move: one drawing, repeated for each value of a slider.

In a notebook or on paper, a few chosen frames stand side by side. The build
of the website asks the same figure for all its frames.
"""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, cast

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from classifiers.plots.stills import draw_stills


class Slider:
    """A named parameter and its values, in order.

    `spec` formats a value, as in ``format(value, spec)``. The slider opens at
    `start`, or else at the first value.
    """

    def __init__(
        self, name: str, values: Iterable, spec: str = "", start: Any = None
    ) -> None:
        self.name, self.values, self.spec = name, list(values), spec
        self.labels = [self.label(value) for value in self.values]
        if not 1 < len(self.labels) == len(set(self.labels)):
            raise ValueError(
                f"{name} needs two or more values that all read differently, "
                f"not {', '.join(self.labels)}"
            )
        self.start = 0 if start is None else self.position(start)

    def label(self, value: Any) -> str:
        """A value as the reader sees it."""
        if isinstance(value, str):
            return value
        return _with_minus(format(value, self.spec or "g"))

    def position(self, value: Any) -> int:
        """Where the slider stands when it shows `value`."""
        if self.label(value) not in self.labels:
            raise ValueError(
                f"{self.name} has no value {self.label(value)}: "
                f"choose from {', '.join(self.labels)}"
            )
        return self.labels.index(self.label(value))


class MovingFigure(Figure):
    """The chosen frames of `moving`, which can draw all the others too."""

    paint: Callable[..., str]
    sliders: Sequence[Slider]
    chosen: list[tuple[int, ...]]
    widths: Sequence[float]
    frame_size: tuple[float, float]

    def fill(self, panels: Sequence[Axes], place: tuple[int, ...]) -> str:
        """Draw the frame for these positions of the sliders; give its text."""
        values = [
            s.values[i] for s, i in zip(self.sliders, place, strict=True)
        ]
        text = self.paint(panels if len(panels) > 1 else panels[0], *values)
        if not (isinstance(text, str) and text):
            raise TypeError(
                f"draw must return a line of text about its frame: {text!r}"
            )
        return _with_minus(text)

    def frame(self, place: tuple[int, ...]) -> tuple[Figure, str]:
        """One frame as a figure of its own, and its text."""
        figure = Figure(self.frame_size, layout="constrained")
        grid = figure.add_gridspec(
            1, len(self.widths), width_ratios=self.widths
        )
        panels = [figure.add_subplot(grid[p]) for p in range(grid.ncols)]
        return figure, self.fill(panels, place)

    def frames(self) -> Iterator[tuple[Figure, str]]:
        """Every frame and its text. The last slider changes fastest."""
        boxes = self._boxes()
        ranges = [range(len(slider.values)) for slider in self.sliders]
        for place in itertools.product(*ranges):
            figure, text = self.frame(place)
            # With no engine at all, Matplotlib draws a figure once, not twice.
            with plt.rc_context({"figure.constrained_layout.use": False}):
                figure.set_layout_engine(None)
            for ax, box in zip(figure.axes, boxes, strict=True):
                ax.set_position(box)
            yield figure, text

    def _boxes(self) -> list[Bbox]:
        """One place for each panel, so that it does not shift between frames.

        It leaves room for the labels of the first frame and the chosen ones.
        """
        layouts = []
        for place in {tuple(s.start for s in self.sliders), *self.chosen}:
            figure, _ = self.frame(place)
            ConstrainedLayoutEngine().execute(figure)
            layouts.append([ax.get_position(True) for ax in figure.axes])
        return [
            Bbox.from_extents(
                max(box.x0 for box in boxes),
                max(box.y0 for box in boxes),
                min(box.x1 for box in boxes),
                min(box.y1 for box in boxes),
            )
            for boxes in zip(*layouts, strict=True)
        ]


def moving(
    draw: Callable[..., str],
    *sliders: Slider,
    stills: Sequence[Any],
    size: tuple[float, float] = (4.6, 3.6),
    widths: Sequence[float] = (1,),
    still_height: float = 2.0,
    stacked: bool = False,
) -> MovingFigure:
    """A figure with one or two sliders on the website, and stills elsewhere.

    ``draw(ax, value)`` draws one frame, and returns a line of text about it.
    With two sliders it takes two values, and each of `stills` is a pair.

    A frame is `size` inches, and has a panel for each of the relative
    `widths`. If there are several, `ax` is a list of them. The stills stand
    side by side, each with its panels in a column, or if `stacked`, one above
    the other. Their panels are `still_height` inches high.
    """
    if len(sliders) not in (1, 2):
        raise ValueError(f"give one or two sliders, not {len(sliders)}")
    chosen = [_place(sliders, still) for still in stills]
    if not chosen:
        raise ValueError("choose at least one value for the stills")
    figure = cast(
        MovingFigure,
        plt.figure(FigureClass=MovingFigure, layout="constrained"),
    )
    figure.paint, figure.sliders, figure.chosen = draw, sliders, chosen
    figure.widths, figure.frame_size = widths, size

    def fill(panels: Sequence[Axes], n: int) -> tuple[list[str], str]:
        pairs = zip(sliders, chosen[n], strict=True)
        heading = [f"{s.name}: {s.labels[position]}" for s, position in pairs]
        return heading, figure.fill(panels, chosen[n])

    draw_stills(figure, fill, len(chosen), widths, still_height, stacked)
    return figure


def _with_minus(text: str) -> str:
    """Write negative numbers with a minus sign, as the axes do."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", text)


def _place(sliders: Sequence[Slider], still: Any) -> tuple[int, ...]:
    values = still if len(sliders) > 1 else [still]
    return tuple(s.position(v) for s, v in zip(sliders, values, strict=True))
