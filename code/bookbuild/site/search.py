"""The search: Sphinx's own, with its index loaded by the search page alone.

``templates/layout.html`` keeps the index off the other pages, and
``templates/search-button-field.html`` is the button.
"""

from sphinx.application import Sphinx

from bookbuild.support.upstream import require

INDEX = "searchindex.js"


def forget_words(app: Sphinx) -> None:
    """Have the index made anew. Sphinx never drops a word from it."""
    (app.outdir / INDEX).unlink(missing_ok=True)


def check_index_stays_unloaded(app: Sphinx, error: Exception | None) -> None:
    """The index outweighs a chapter, so a theme must not bring it back."""
    if not error and app.builder.name == "html":
        page = (app.outdir / f"{app.config.root_doc}.html").read_text("utf-8")
        require(
            INDEX not in page,
            "the theme",
            f"only its extrahead block should load {INDEX}",
        )


def setup(app: Sphinx) -> None:
    """Check each finished site."""
    app.connect("build-finished", check_index_stays_unloaded)
