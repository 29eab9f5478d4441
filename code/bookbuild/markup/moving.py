"""Figures that move. A cell's frames become a node of its figure.

``site.moving`` writes the node as sliders. The other editions show stills.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.running.execution import executed
from bookbuild.running.kernel import SVG
from bookbuild.support.errors import error_at

ELSEWHERE = " On the website, this figure has {}."


class Frames(nodes.General, nodes.Element):
    """The `frames` as SVG, their `texts`, the `sliders`, which frame is the
    `start`, and the `page` that drew them."""


def add_frames(app: Sphinx, doctree: nodes.document) -> None:
    """Put a node after the image of each figure that moves."""
    docname = app.env.docname
    cells = executed(app, docname).cells
    for cell in doctree.findall(nodes.container):
        if cell.get("nb_element") != "cell_code":
            continue
        for output in cells[cell["cell_index"]].outputs:
            svg = output.get("metadata", {}).get(SVG, {})
            if "frames" not in svg:
                continue
            figures = list(cell.findall(nodes.figure))
            if len(figures) != 1 or not figures[0]["ids"]:
                raise error_at(
                    cell, "a figure that moves needs its own cell and a name"
                )
            figures[0]["classes"].append("moving")
            node = Frames(page=docname, frames=svg["frames"], **svg["moving"])
            figures[0].insert(1, node)


def keep_to_stills(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """Outside the site, have the caption say where the other frames are."""
    if app.builder.name == "html":
        return
    for node in list(doctree.findall(Frames)):
        figure = node.parent
        figure.remove(node)
        sliders = "a slider" if len(node["sliders"]) == 1 else "two sliders"
        if caption := figure.next_node(nodes.caption):
            caption += nodes.Text(ELSEWHERE.format(sliders))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Find the frames as a page is read."""
    app.connect("doctree-read", add_frames, priority=600)
    app.connect("doctree-resolved", keep_to_stills)
    return {"parallel_read_safe": True}
