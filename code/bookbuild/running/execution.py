"""Run the stale pages side by side, then hand myst-nb their outputs."""

import os
from contextlib import nullcontext
from copy import deepcopy
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from myst_nb.core.read import (
    is_myst_markdown_notebook,
    read_myst_markdown_notebook,
)
from myst_parser.config.main import MdParserConfig
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from bookbuild.running import forking
from bookbuild.running.cache import Page, PageFailed, Run
from bookbuild.running.kernel import TAGS, Cell, environment
from bookbuild.support.errors import BookError
from bookbuild.support.upstream import require

logger = logging.getLogger(__name__)

REMOVING = {"remove-cell", "remove-input"}

#: By its text, each page that this build has split into cells.
_notebooks: dict[str, nbformat.NotebookNode] = {}


def parse(
    text: str, docname: str, root: Path, build: Path, syntax: MdParserConfig
) -> tuple[nbformat.NotebookNode, Page]:
    """Split a page's text into cells, and pick out those to run."""
    if text not in _notebooks:
        _notebooks[text] = read_myst_markdown_notebook(
            text, syntax, add_source_map=True
        )
    notebook = deepcopy(_notebooks[text])
    lines = notebook.metadata.source_map
    cells = [
        Cell(cell.source, tuple(sorted(TAGS & {*_tags(cell)})), line)
        for cell, line in zip(notebook.cells, lines, strict=True)
        if cell.cell_type == "code"
    ]
    entry = build / "runs" / f"{docname}.run"
    code = (root / "code").resolve()
    return notebook, Page(f"{docname}.md", cells, entry, code)


def read(text: str, **where: Any) -> nbformat.NotebookNode:
    """The reader that myst-nb calls: a page's cells, with their outputs."""
    notebook, page = parse(text, **where)
    notebook.metadata.language_info = {
        "name": "python",
        "pygments_lexer": "ipython3",
    }
    if page.cells:
        run = page.last_run()
        if run is None or run.key != page.key:  # saved since the build began
            try:
                run = page.run()
            except PageFailed as failure:
                raise BookError(str(failure)) from None
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        for cell, outputs in zip(cells, run.outputs, strict=True):
            cell.outputs = nbformat.from_dict(outputs)
    return notebook


def executed(app: Sphinx, docname: str) -> nbformat.NotebookNode:
    """A page with its outputs, as it was when Sphinx read it."""
    if "source_map" not in app.env.metadata[docname]:  # plain Markdown
        return nbformat.v4.new_notebook()
    return nbformat.read(_executed_path(app, docname), as_version=4)


def choose_reader(app: Sphinx, docname: str, source: list[str]) -> None:
    """Point myst-nb at `read`, which it tells nothing but the page's text."""
    env: Any = app.env
    env.mystnb_config.custom_formats = {}
    if is_myst_markdown_notebook(source[0]):
        reader = (f"{__name__}.read", _where(app, docname), False)
        env.mystnb_config.custom_formats = {".md": reader}
        env.note_dependency(str(_executed_path(app, docname)))
        env.temp_data["book_cells"] = parse(source[0], **reader[1])[0].cells


class CheckCells(SphinxTransform):
    """Stop if myst-nb has read a page in a way that the editions misread."""

    default_priority = 200  # before any solution is left out

    def apply(self, **kwargs: object) -> None:
        """Compare the page's tree with the cells of its source."""
        if (cells := self.env.temp_data.get("book_cells")) is None:
            return
        require(
            {"language_info", "source_map"}
            <= self.env.metadata[self.env.docname].keys(),
            "myst-nb",
            "it should call the reader in custom_formats",
        )
        shown = {
            node.get("cell_index"): node
            for node in self.document.findall(nodes.container)
            if node.get("nb_element") == "cell_code"
        }
        for index, cell in enumerate(cells):
            tags = set(_tags(cell))
            if cell.cell_type != "code" or tags & REMOVING:
                continue
            node = shown.get(index)
            require(
                node is not None
                and "cell_input" in node[0]["classes"]
                and ("hide-input" not in tags or node.get("hide_mode")),
                "myst-nb",
                "a cell should have nb_element, cell_index and hide_mode, "
                "and start with its cell_input",
            )


def survey(app: Sphinx) -> tuple[dict[str, Run], dict[str, Page]]:
    """The runs that are current, and the other pages, longest first."""
    runs: dict[str, Run] = {}
    stale: list[tuple[float, str, Page]] = []
    for docname in sorted(app.env.found_docs):
        text = Path(app.env.doc2path(docname)).read_text("utf-8-sig")
        if not is_myst_markdown_notebook(text):
            continue
        page = parse(text, **_where(app, docname))[1]
        last = page.last_run()
        if last and page.is_current(last):
            runs[docname] = last
        elif page.cells:
            seconds = last.seconds if last else _guess_seconds(page)
            stale.append((-seconds, docname, page))
    return runs, {name: page for _, name, page in sorted(stale)}


def run_stale_pages(app: Sphinx, env: Any, *_: set[str]) -> list[str]:
    """Bring every run up to date; name the pages read from an older one."""
    runs, stale = survey(app)
    if stale:
        runs |= _run_all(stale)
    shown = getattr(env, "book_runs", {})
    env.book_runs = {name: run.started for name, run in runs.items()}
    return [name for name, _ in env.book_runs.items() - shown.items()]


def _run_all(pages: dict[str, Page]) -> dict[str, Run]:
    # A prose edit needs neither import. The second fills matplotlib's font
    # cache, which a chapter would otherwise announce on standard error.
    import joblib
    import matplotlib.font_manager  # noqa: F401

    def attempt(docname: str) -> tuple[str, Run | PageFailed]:
        try:
            return docname, pages[docname].run(server)
        except PageFailed as failure:
            return docname, failure

    workers = os.environ.get("BOOK_WORKERS", str(joblib.cpu_count()))
    if not workers.isdecimal() or int(workers) < 1:
        raise BookError(f"BOOK_WORKERS must be 1 or more, not {workers!r}")
    logger.info("\nrunning %d page(s), %s at a time", len(pages), workers)
    runs, failures = {}, []
    # Importing ahead pays only if some kernels start after others have ended.
    forks = forking.POSSIBLE and len(pages) > int(workers)
    variables = environment(next(iter(pages.values())).code)
    with (
        forking.fork_server(variables) if forks else nullcontext() as server,
        ThreadPool(int(workers)) as pool,
    ):
        finished = pool.imap_unordered(attempt, pages)
        for count, (docname, outcome) in enumerate(finished, start=1):
            if isinstance(outcome, Run):
                runs[docname] = outcome
                news = f"ran {docname} in {outcome.seconds:.0f} s"
            else:
                failures.append(str(outcome))
                news = f"{docname} failed"
            logger.info("[%d/%d] %s", count, len(pages), news)
    if failures:
        raise BookError("\n\n".join(sorted(failures)))
    return runs


def _guess_seconds(page: Page) -> float:
    """For a page never run before: frameworks are slow, and so is length."""
    code = "".join(cell.source for cell in page.cells)
    frameworks = 20 * ("tensorflow" in code) + 5 * ("torch" in code)
    return frameworks + len(code) / 1000


def _tags(cell: nbformat.NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def _executed_path(app: Sphinx, docname: str) -> Path:
    env: Any = app.env
    return Path(env.mystnb_config.output_folder, f"{docname}.ipynb")


def _where(app: Sphinx, docname: str) -> dict[str, Any]:
    env: Any = app.env
    return {
        "docname": docname,
        "root": Path(app.srcdir),
        "build": Path(app.doctreedir).parent,
        "syntax": env.myst_config,
    }


def setup(app: Sphinx) -> None:
    """Run before Sphinx reads anything."""
    app.connect("env-get-outdated", run_stale_pages)
    app.connect("source-read", choose_reader)
    app.add_transform(CheckCells)
