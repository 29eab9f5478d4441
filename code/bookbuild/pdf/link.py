"""Give the site the PDF only if both come from the same sources and runs."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bookbuild.pdf.typesetting import NAME
from bookbuild.running.rebuilding import INPUTS
from bookbuild.support.files import CODE, write_atomically
from bookbuild.support.staleness import Record, fingerprint

PDF = f"{NAME}.pdf"
SOURCES = ["_config.yml", "_toc.yml", "pyproject.toml", "book"]


def note_sources(app: Sphinx) -> None:
    """Hash the sources before any is read. A new PDF build voids the old."""
    env: Any = app.env
    env.book_sources = fingerprint(
        *(Path(app.srcdir, name) for name in SOURCES),
        CODE / "classifiers",
        CODE / "bookbuild",
    )
    if app.builder.name == "latex":
        _record(app).erase()
        _latex(app, PDF).unlink(missing_ok=True)


def has_current_pdf(app: Sphinx) -> bool:
    """Whether there is a PDF that shows what this build shows."""
    return _latex(app, PDF).exists() and not _record(app).stale(_origin(app))


def page_inputs(app: Sphinx) -> dict[str, bool]:
    """Every page changes when the link to the PDF has to appear or to go."""
    return dict.fromkeys(app.env.found_docs, has_current_pdf(app))


def finish(app: Sphinx, exception: Exception | None) -> None:
    """Record where a PDF came from, or bring the site's copy up to date."""
    if exception:
        return
    if app.builder.name == "latex" and not app.statuscode:
        _record(app).write(_origin(app))
    elif app.builder.name == "html":
        copy = Path(app.outdir, PDF)
        if has_current_pdf(app):
            write_atomically(copy, _latex(app, PDF).read_bytes())
        else:
            copy.unlink(missing_ok=True)


def _origin(app: Sphinx) -> dict[str, str]:
    env: Any = app.env
    return {PDF: fingerprint(env.book_sources, sorted(env.book_runs.items()))}


def _record(app: Sphinx) -> Record:
    return Record(_latex(app, "sources.json"))


def _latex(app: Sphinx, name: str) -> Path:
    return Path(app.outdir).parent / "latex" / name


def setup(app: Sphinx) -> None:
    """Finish last of all, when it is known whether the build has failed."""
    # After serving.waiting has waited for a save.
    app.connect("builder-inited", note_sources, priority=950)
    app.connect(INPUTS, page_inputs)
    app.connect("build-finished", finish, priority=1000)
