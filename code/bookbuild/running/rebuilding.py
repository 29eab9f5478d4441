"""Make an incremental build end as a clean one would, failures included.

Left alone, Sphinx reports a warning once and then forgets it, keeps a page
whose link has lost its target, misses a save made while it reads the page,
and does not rewrite a page that it re-read on behalf of another edition.
"""

import os
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bookbuild.support.files import CODE, ROOT, dates
from bookbuild.support.staleness import Record, fingerprint
from classifiers import __version__

FOLDERS = ["book", "slides", "code"]
#: An event. A handler gives, by page, what else that page is written from.
INPUTS = "book-page-inputs"


def reread_after_build_changes(app: Sphinx, env: Any, *_: Any) -> set[str]:
    """Read every page again if the extensions or their scripts changed."""
    before = getattr(env, "book_extensions", None)
    lock = ROOT / "package-lock.json"
    env.book_extensions = fingerprint(lock, CODE / "bookbuild")
    return env.found_docs if env.book_extensions != before else set()


def reread_after_any_save(app: Sphinx, env: Any, *_: Any) -> set[str]:
    """The pages whose files differ in date from when the last build began."""
    before = getattr(env, "book_dates", {})
    env.book_dates = dates(Path(app.srcdir, name) for name in FOLDERS)
    saved = {file for file, _ in env.book_dates.items() - before.items()}
    return {
        docname
        for docname in env.found_docs
        for name in [env.doc2path(docname), *env.dependencies.get(docname, [])]
        if Path(os.path.normpath(app.srcdir / name)) in saved
    }


def note_pages_read(app: Sphinx, env: Any, docnames: list[str]) -> None:
    """Remember which pages a warning could have come from."""
    env.book_just_read = docnames


def pages_to_write(app: Sphinx, env: Any) -> list[str]:
    """The pages that differ from this edition's last successful build."""
    if app._warncount:
        env.reread_always.update(env.book_just_read)
    shared = fingerprint(_targets(env), ROOT / "pyproject.toml", __version__)
    env.book_pages = {
        docname: fingerprint(time_read, shared)
        for docname, time_read in env.all_docs.items()
    }
    more = app.emit(INPUTS)
    env.book_wanted = {
        docname: fingerprint(page, [each.get(docname) for each in more])
        for docname, page in env.book_pages.items()
    }
    return _record(app).stale(env.book_wanted)


def distrust_page(app: Sphinx, doctree: Any, docname: str) -> None:
    """A page that is about to be written is stale until the build succeeds."""
    made = _record(app).read()
    if made.pop(docname, None):
        _record(app).write(made)


def finish(app: Sphinx, exception: Exception | None) -> None:
    """Fail on any warning. Otherwise record what this edition now holds."""
    env: Any = app.env
    if exception or app._warncount or app.statuscode:
        app.statuscode = 1
    else:
        _record(app).write(env.book_wanted)


def _targets(env: Any) -> str:
    """Everything about one page that a link on another page can show."""
    tables = [
        env.toc_secnumbers.items(),
        env.toc_fignumbers.items(),
        env.toctree_includes.items(),
        env.found_docs,
        env.get_domain("math").equations.items(),
        *(env.get_domain(name).get_objects() for name in ["std", "py"]),
    ]
    return fingerprint(
        [sorted(map(str, table)) for table in tables],
        *(Path(env.srcdir, name) for name in env.config.bibtex_bibfiles),
    )


def _record(app: Sphinx) -> Record:
    return Record(app.doctreedir / f"written-{app.builder.name}.json")


def setup(app: Sphinx) -> None:
    """Connect after the handlers whose numbers and warnings are needed."""
    app.add_event(INPUTS)
    app.connect("env-get-outdated", reread_after_build_changes)
    # Ahead of running the pages, which takes time.
    app.connect("env-get-outdated", reread_after_any_save, priority=50)
    app.connect("env-before-read-docs", note_pages_read)
    app.connect("env-get-updated", pages_to_write, priority=900)
    app.connect("doctree-resolved", distrust_page, priority=1)
    app.connect("build-finished", finish, priority=999)
