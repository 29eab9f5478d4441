"""Turn a deck's sections into slides, with their steps and their notes."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.images import get_image_size
from sphinx.writers.html5 import HTML5Translator

from bookbuild.slides.pairing import is_deck
from bookbuild.support.errors import error_at

#: A figure with a lower ratio of width to height stands beside the text.
WIDE = 1.55


class Box(nodes.General, nodes.Element):
    """An HTML element, named by its `tag`."""


class Notes(SphinxDirective):
    """What the speaker sees, and the room does not."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """The element that reveal.js looks for."""
        return [_box("aside", "notes", *self.parse_content_to_nodes())]


def make_slides(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """The title and what follows it are one slide, and so is each section."""
    if not is_deck(docname):
        return
    sections = list(doctree.findall(nodes.section))
    if not sections or any(s.parent is not sections[0] for s in sections[1:]):
        raise error_at(
            doctree, "a deck has one # title, and a ## heading for each slide"
        )
    doctree[:] = [_slide(app, s, s is sections[0]) for s in sections]


def _slide(app: Sphinx, section: nodes.section, is_first: bool) -> Box:
    title, *blocks = [n for n in section if not isinstance(n, nodes.section)]
    notes = [n for n in blocks if isinstance(n, Box)]
    figures = [n for n in blocks if isinstance(n, nodes.figure)]
    if len(figures) > 1:
        raise error_at(section, "a slide has room for one figure")

    # Each +++ starts a step, which the speaker reveals.
    steps = [_box("div", "step")]
    for block in blocks:
        if "block_break" in block["classes"]:
            steps.append(_box("div", "step fragment"))
        elif block in figures:
            block["classes"] += steps[-1]["classes"][1:]
        elif block not in notes:
            steps[-1] += block
    text = _box("div", "slide-text", *filter(len, steps))

    for code in text.findall(nodes.literal_block):
        lines = code.astext().splitlines()
        is_short = len(lines) <= 6 and all(len(line) <= 60 for line in lines)
        code["classes"] += ["short"] * (is_short and not figures)

    kinds = ["slide"]
    if is_first:
        kinds.append("opening")
    if title.astext().startswith("Question"):
        kinds.append("for-the-room")
    for figure in figures:
        image = figure.next_node(nodes.image)
        width, height = get_image_size(app.srcdir / image["uri"]) or (1, 1)
        kinds.append(
            "beside" if len(text) and width < WIDE * height else "over"
        )
        if number := figure.get("book_number"):
            figure += _box("p", "figure-number", nodes.Text(f"Fig. {number}"))
    heading = _box("h1" if is_first else "h2", "", *title.children)
    body = _box("div", "slide-body", text, *figures)
    slide = _box("section", "", _box("div", " ".join(kinds), heading, body))
    slide.extend(notes)
    slide["ids"] = section["ids"][:1]
    return slide


def _box(tag: str, classes: str, *children: nodes.Node) -> Box:
    return Box("", *children, tag=tag, classes=classes.split())


def visit_box(self: HTML5Translator, node: Box) -> None:
    """Open the element."""
    self.body.append(self.starttag(node, node["tag"], ""))


def depart_box(self: HTML5Translator, node: Box) -> None:
    """Close it."""
    self.body.append(f"</{node['tag']}>\n")


def setup(app: Sphinx) -> None:
    """Lay a deck out after everything else has been done to it."""
    app.add_directive("notes", Notes)
    app.add_node(Box, html=(visit_box, depart_box))
    app.connect("doctree-resolved", make_slides, priority=900)
