"""The site's notebooks and labs, and an archive of each."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from bookbuild.labs.builder import LabBuilder
from bookbuild.notebooks.builder import NotebookBuilder, resolving_for
from bookbuild.support.files import archive, write_atomically
from bookbuild.support.staleness import Record, fingerprint


def write_stale(app: Sphinx, builders: list[NotebookBuilder]) -> None:
    """Resolving a page is the slow part, so the builders share one tree."""
    env: Any = app.env
    first = builders[0]
    record = Record(app.doctreedir / "site-notebooks.json")
    wanted = {
        docname: fingerprint(env.book_pages[docname], first.site)
        for docname in first.names
    }
    stale = record.stale(wanted)
    record.erase()
    for docname in wanted:
        writing = [each for each in builders if docname in each.names]
        files = (each.folder / each.names[docname] for each in writing)
        if docname in stale or not all(map(Path.exists, files)):
            doctree = env.get_and_resolve_doctree(docname, first)
            for builder in writing:
                builder.write_doc(docname, doctree)
    record.write(wanted)


def write_for_site(app: Sphinx, exception: Exception | None) -> None:
    """Bring both folders up to date, and pack them."""
    if exception or app.builder.name != "html":
        return
    # The labs come last, because they cut the solutions out of the tree.
    builders = [NotebookBuilder(app, app.env), LabBuilder(app, app.env)]
    with resolving_for(app, builders[0]):
        for builder in builders:
            builder.init()
            builder.folder = Path(app.outdir, builder.site_folder)
            builder.prepare_writing(set())
        write_stale(app, builders)
    for builder in builders:
        builder.finish()
        files = {
            f"{builder.unpacked}/{path.name}": path
            for path in sorted(builder.folder.iterdir())
        }
        target = Path(app.outdir, builder.site_archive)
        write_atomically(target, archive(files))


def setup(app: Sphinx) -> None:
    """Write them once the pages are done."""
    app.connect("build-finished", write_for_site, priority=800)
