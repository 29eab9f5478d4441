"""Plots in the book's one style.

The plots that most chapters use are here. Each takes an optional `ax` to draw
on, and returns the axes. A chapter's own diagrams have a module each.
"""

from classifiers.plots.frames import Slider, moving
from classifiers.plots.history import curves
from classifiers.plots.plane import boundary, regions, scatter
from classifiers.plots.style import (
    COLORS,
    GRAY,
    INK,
    MARKERS,
    legend,
    panels,
    use_style,
)

__all__ = [
    "COLORS",
    "GRAY",
    "INK",
    "MARKERS",
    "Slider",
    "boundary",
    "curves",
    "legend",
    "moving",
    "panels",
    "regions",
    "scatter",
    "use_style",
]
