"""An IPython extension: the SVG of a moving figure brings all its frames.

Its other formats, for the PDF and the notebooks, stay the chosen stills.
"""

import io
import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from classifiers.plots.frames import MovingFigure

MOST_FRAMES = 150


def with_frames(figure: "MovingFigure") -> tuple[str, dict[str, Any]]:
    """The frame that the sliders open at, and the others as its metadata."""
    count = math.prod(len(slider.values) for slider in figure.sliders)
    if count > MOST_FRAMES:
        raise ValueError(
            f"a figure can have {MOST_FRAMES} frames, and this has {count}"
        )
    frames, texts = [], []
    for frame, text in figure.frames():
        svg = io.StringIO()
        frame.savefig(svg, format="svg")
        frames.append(svg.getvalue())
        texts.append(text)
    start, sliders = 0, []
    for slider in figure.sliders:
        start = start * len(slider.values) + slider.start
        sliders.append(
            {"name": slider.name, "labels": slider.labels, "at": slider.start}
        )
    moving = {"sliders": sliders, "start": start, "texts": texts}
    return frames[start], {"moving": moving, "frames": frames}


def load_ipython_extension(shell: Any) -> None:
    """Name the class, so that a page with no figure loads no Matplotlib."""
    shell.display_formatter.formatters["image/svg+xml"].for_type_by_name(
        "classifiers.plots.frames", "MovingFigure", with_frames
    )
