"""The ``playground`` directive: a question, and a link that sets it up."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from bookbuild.support.errors import BookError
from classifiers.playground.settings import describe, parse


class Preset(SphinxDirective):
    """A box whose argument is the query of a playground address."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        """A titled box of standard nodes, so that every edition has it."""
        self.assert_has_content()
        (query,) = self.arguments
        try:
            settings = parse(query)
        except ValueError as error:
            raise BookError(f"{self.get_location()}: {error}") from None
        link = addnodes.pending_xref(
            "",
            nodes.inline(text="Open the playground"),
            refdoc=self.env.docname,
            refdomain="std",
            reftype="ref",
            reftarget="playground",
            refexplicit=True,
            refwarn=True,
        )
        when = f" at step {settings.step:,}" if settings.step else ""
        words = nodes.Text(
            f"{when} with these settings: {describe(settings)}."
        )
        box = nodes.admonition(
            "",
            nodes.title(text="In the playground"),
            *self.parse_content_to_nodes(),
            nodes.paragraph("", "", link, words, preset=query),
            classes=["playground-preset"],
        )
        return [box]


def add_queries(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put each preset into its link, wherever that link leads to a page."""
    for paragraph in doctree.findall(nodes.paragraph):
        if "preset" in paragraph:
            for link in paragraph.findall(nodes.reference):
                page = link.get("refuri", "").partition("#")[0]
                if page.endswith(".html") or "refid" in link:
                    link["refuri"] = f"{page}?{paragraph['preset']}"


def put_settings_first(app: Sphinx, doctree: nodes.document, _: str) -> None:
    """On paper, the reader has to set up the playground before the task."""
    if app.builder.name != "latex":
        return
    for box in doctree.findall(nodes.admonition):
        if "playground-preset" in box["classes"]:
            box.insert(1, box.pop())  # after the title


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directive."""
    app.add_directive("playground", Preset)
    app.connect("doctree-resolved", add_queries)
    app.connect("doctree-resolved", put_settings_first)
    return {"parallel_read_safe": True}
