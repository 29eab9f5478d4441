"""Sphinx extensions that turn the chapters into the book's editions.

The chapters are run (``running``) and read (``markup``) once. ``site`` with
``browser``, ``slides``, ``notebooks``, ``labs`` and ``pdf`` then each write
an edition.
"""

# Chapters import bookbuild.results, so this file must not load Sphinx.
from __future__ import annotations

import atexit
import gc
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sphinx.application import Sphinx

EXTENSIONS = [
    "settings.checking",
    "settings.contents",
    "settings.imprint",
    "course.choosing",
    "course.references",
    "running.execution",
    "running.rebuilding",
    "serving.waiting",
    "markup.formulas",
    "markup.numref",
    "markup.terms",
    "markup.glossary",
    "markup.exercises",
    "markup.citations",
    "markup.reference",
    "markup.playground",
    "markup.moving",
    "notebooks.builder",
    "assignments.starters",
    "pdf.edition",
    "pdf.link",
    "site.publishing",
    "site.katex",
    "site.moving",
    "site.line_breaks",
    "site.theme",
    "site.term_links",
    "site.previews",
    "site.index",
    "site.fonts",
    "site.search",
    "site.leftovers",
    "site.credits",
    "site.notebooks",
    "site.figures",
    "slides.taking",
    "slides.layout",
    "slides.page",
    "browser.editors",
    "browser.progress",
    "browser.playground_controls",
]


def setup(app: Sphinx) -> None:
    """Load each of the book's extensions."""
    # Sphinx keeps millions of small nodes alive, which the collector would
    # otherwise search again and again, and for seconds as Python exits.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for name in EXTENSIONS:
        app.setup_extension(f"bookbuild.{name}")
