"""An IPython extension: each figure in the formats of all the editions.

IPython would lay a figure out four times, once for each format and once for a
screen that is not there. The SVG of a moving figure also brings all its
frames, while its other formats stay the chosen stills.
"""

import base64
import io
import math
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from classifiers.plots.frames import MovingFigure

MOST_FRAMES = 150
SVG = "image/svg+xml"
#: For the PDF and the notebooks.
BINARY = {"application/pdf": "pdf", "image/png": "png"}

#: What IPython displays, and its metadata, each by media type.
Bundle = tuple[dict[str, str], dict[str, Any]]


def draw(figure: "Figure", formats: list[str]) -> list[bytes]:
    """The figure in each format, cropped to what it shows."""
    import matplotlib

    if engine := figure.get_layout_engine():
        engine.execute(figure)
        # Panels of a fixed shape leave gaps, which take a second round.
        if any(ax.get_aspect() != "auto" for ax in figure.axes):
            engine.execute(figure)
    margin = matplotlib.rcParams["savefig.pad_inches"]
    box = figure.get_tightbbox().padded(margin)
    files = [io.BytesIO() for _ in formats]
    # With no engine at all, Matplotlib draws a figure once, not twice.
    with matplotlib.rc_context({"figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)
        for file, name in zip(files, formats, strict=True):
            figure.savefig(file, format=name, bbox_inches=box)
        figure.set_layout_engine(engine)
    return [file.getvalue() for file in files]


def as_text(files: list[bytes]) -> dict[str, str]:
    """The binary formats, as a notebook stores them."""
    texts = (base64.b64encode(file).decode() for file in files)
    return dict(zip(BINARY, texts, strict=True))


def still(figure: "Figure") -> Bundle:
    """An ordinary figure."""
    svg, *others = draw(figure, ["svg", *BINARY.values()])
    return {SVG: svg.decode(), **as_text(others)}, {}


def with_frames(figure: "MovingFigure") -> Bundle:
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
    stills = as_text(draw(figure, [*BINARY.values()]))
    metadata = {SVG: {"moving": moving, "frames": frames}}
    return {SVG: frames[start], **stills}, metadata


def skip_the_screen() -> None:
    """After a cell, pyplot redraws each figure that is marked as stale."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        for number in pyplot.get_fignums():
            pyplot.figure(number).stale = False


def load_ipython_extension(shell: Any) -> None:
    """Name the classes, so that a page with no figure loads no Matplotlib."""
    shell.config.InlineBackend.figure_formats = set()
    shell.events.register("post_execute", skip_the_screen)
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type_by_name("matplotlib.figure", "Figure", still)
    formatter.for_type_by_name(
        "classifiers.plots.frames", "MovingFigure", with_frames
    )
