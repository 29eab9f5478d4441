"""The sliders of a figure that moves, and a file for each of its frames."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2 import Template
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.writers.html5 import HTML5Translator

from bookbuild.markup.moving import Frames
from bookbuild.support.staleness import fingerprint

HERE = Path(__file__).parent
FOLDER = "_frames"
CONTROLS = Template(
    (HERE / "controls.html").read_text("utf-8"), autoescape=True
)


def write_frames(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Replace a page's frames. Their address changes with their content."""
    if app.builder.name != "html":
        return
    shutil.rmtree(app.outdir / FOLDER / docname, ignore_errors=True)
    for node in doctree.findall(Frames):
        folder = f"{FOLDER}/{node['page']}/{fingerprint(node['frames'])[:12]}/"
        node["address"] = "../" * docname.count("/") + folder
        if node["page"] != docname:  # a copy on a slide
            continue
        (app.outdir / folder).mkdir(parents=True, exist_ok=True)
        for number, svg in enumerate(node["frames"]):
            (app.outdir / folder / f"{number}.svg").write_bytes(svg.encode())


def remove_old_frames(app: Sphinx, exception: Exception | None) -> None:
    """Delete the frames of pages that were renamed or removed."""
    for first in list(app.outdir.glob(f"{FOLDER}/**/0.svg")):
        page = first.parents[1].relative_to(app.outdir / FOLDER)
        if page.as_posix() not in app.env.found_docs:
            shutil.rmtree(first.parent)


def visit_frames(self: HTML5Translator, node: Frames) -> None:
    """Write the controls, under the frame that they open at."""
    figure = node.parent["ids"][0]
    self.body.append(CONTROLS.render(node.attributes, figure=figure))
    raise nodes.SkipNode


def add_files(
    app: Sphinx, page: str, template: str, context: Any, doctree: Any
) -> None:
    """Give the script and the styles to the pages that use them."""
    if doctree is not None and doctree.next_node(Frames):
        app.add_js_file("moving.js", loading_method="defer")
        app.add_css_file("moving.css", priority=600)


def configure(app: Sphinx, config: Config) -> None:
    """Have Sphinx copy them."""
    config.html_static_path.append(str(HERE / "static"))


def setup(app: Sphinx) -> None:
    """Register the node's writer, and the files."""
    app.add_node(Frames, html=(visit_frames, None))
    app.connect("config-inited", configure, priority=400)
    app.connect("doctree-resolved", write_frames)
    app.connect("html-page-context", add_files)
    app.connect("build-finished", remove_old_frames)
