"""The web page of a deck, and the files of reveal.js."""

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from bookbuild.slides.pairing import FOLDER, chapter_of, is_deck
from bookbuild.support.npm import node_modules

HERE = Path(__file__).parent
REVEAL = ["reveal.css", "reveal.js", "plugin/notes.js"]


def configure(app: Sphinx, config: Config) -> None:
    """Have Sphinx read the decks, and find the template and its files."""
    config.include_patterns = [*config.include_patterns, f"{FOLDER}/*.md"]
    config.templates_path.append(str(HERE / "templates"))
    config.html_static_path.append(str(HERE / "static"))


def set_apart(app: Sphinx, doctree: nodes.document) -> None:
    """A deck is in no table of contents."""
    if is_deck(app.env.docname):
        app.env.metadata[app.env.docname]["orphan"] = True


def choose_template(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> str | None:
    """A deck has none of the theme around it."""
    if not is_deck(page):
        return None
    chapter = chapter_of(app.env, page)
    numbers = app.env.toc_secnumbers.get(chapter, {}).get("", ())
    context.update(chapter=chapter, chapter_numbers=numbers)
    return "deck.html"


def copy_reveal(app: Sphinx, error: Exception | None) -> None:
    """Serve the library from the site itself."""
    if not error and app.builder.name == "html":
        for name in REVEAL:
            source = node_modules() / "reveal.js" / "dist" / name
            shutil.copyfile(source, app.outdir / "_static" / source.name)


def setup(app: Sphinx) -> None:
    """Register the page."""
    app.connect("config-inited", configure, priority=400)
    app.connect("doctree-read", set_apart, priority=900)
    app.connect("html-page-context", choose_template)
    app.connect("build-finished", copy_reveal)
