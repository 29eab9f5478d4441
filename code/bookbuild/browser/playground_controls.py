"""The ``playground-controls`` directive, which the site alone shows."""

from dataclasses import asdict

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from bookbuild.browser.runtime import render, use_script
from classifiers.penguins import SPECIES
from classifiers.playground import settings
from classifiers.playground.kinds import KINDS
from classifiers.plots import COLORS, MARKERS

# Matplotlib's markers, as SVG paths of about equal area.
OUTLINES = {
    "o": "M-4.4 0a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0",
    "^": "M0-5.6 5.4 4.2H-5.4Z",
    "s": "M-4-4h8v8h-8Z",
    "D": "M0-5.6 5.6 0 0 5.6-5.6 0Z",
    "v": "M0 5.6 5.4-4.2H-5.4Z",
}


class Controls(SphinxDirective):
    """Where the playground stands. The cell after it draws its still."""

    def run(self) -> list[nodes.Node]:
        """A placeholder that every other edition passes over."""
        use_script(self.env, "playground")
        return [nodes.raw("", "", format="html", playground=True)]


def fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Write the controls, with the limits and colors of the package."""
    for place in doctree.findall(nodes.raw):
        if "playground" in place and app.builder.name == "html":
            most = int(settings.LIMITS["classes"][1])
            html = render(
                app,
                "playground/playground.html",
                choices=settings.CHOICES,
                kinds=KINDS,
                allowed=settings.allowed,
                limits=settings.LIMITS,
                patterns=settings.PATTERNS,
                noise=settings.NOISE,
                most_classes=settings.MOST_CLASSES,
                most_points=settings.MOST_POINTS,
                defaults=asdict(settings.Settings()),
                classes=[
                    (COLORS[m], OUTLINES[MARKERS[m]]) for m in range(most)
                ],
                species=SPECIES,
            )
            place.append(nodes.Text(html))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directive."""
    app.setup_extension("bookbuild.browser.runtime")
    app.add_directive("playground-controls", Controls)
    app.connect("doctree-resolved", fill)
    return {"parallel_read_safe": True}
