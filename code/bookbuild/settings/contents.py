"""Refuse a page that ``_toc.yml`` does not list: it would have no number."""

from itertools import filterfalse
from typing import Any

from sphinx.application import Sphinx

from bookbuild.slides.pairing import is_deck
from bookbuild.support.errors import BookError


def check(app: Sphinx, env: Any, *_: object) -> list[str]:
    """Stop before any chapter runs."""
    listed = {
        name.removesuffix(".md") for name in app.config.external_site_map
    }
    if unlisted := sorted(filterfalse(is_deck, env.found_docs - listed)):
        raise BookError(
            "\n".join(
                f"{name}.md is not in _toc.yml: add `- file: {name}` there, "
                "or move the file out of book/. To build only some chapters, "
                "set course_chapters (docs/publishing.md)"
                for name in unlisted
            )
        )
    return []


def setup(app: Sphinx) -> None:
    """Check once Sphinx has found the pages."""
    app.connect("env-get-outdated", check, priority=100)
