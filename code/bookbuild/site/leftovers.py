"""Delete what Sphinx would leave of an earlier site."""

import shutil

from sphinx.application import Sphinx

from bookbuild.support.staleness import Record


def remove_solutions(app: Sphinx) -> None:
    """On hiding the solutions, delete their figures."""
    if app.builder.name != "html":
        return
    record = Record(app.doctreedir / "solutions.json")
    wanted = {"shown": app.config.show_solutions}
    if record.stale(wanted):
        if not app.config.show_solutions:
            shutil.rmtree(app.outdir / "_images", ignore_errors=True)
        record.write(wanted)


def remove_old_pages(app: Sphinx, exception: Exception | None) -> None:
    """Delete the web pages of sources that were renamed or removed."""
    patterns = "book/**/*.html", "slides/*.html"
    for page in [page for each in patterns for page in app.outdir.glob(each)]:
        docname = page.relative_to(app.outdir).with_suffix("").as_posix()
        if docname not in app.env.found_docs:
            page.unlink()


def setup(app: Sphinx) -> None:
    """Clear up before the site is written, and after."""
    app.connect("builder-inited", remove_solutions)
    app.connect("build-finished", remove_old_pages, priority=100)
