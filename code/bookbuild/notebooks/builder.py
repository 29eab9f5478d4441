"""The notebook edition, alone or as part of the site."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.tags import Tags

from bookbuild.notebooks.cells import assemble, chapter_cells
from bookbuild.notebooks.first_cell import check_cell
from bookbuild.notebooks.markdown import Markdown
from bookbuild.running.execution import executed
from bookbuild.settings.addresses import addresses
from bookbuild.support.files import write_atomically
from bookbuild.support.upstream import require
from bookbuild.support.wheel import build_wheel

FOLDER = "notebooks"
ARCHIVE = "drawing-the-line-notebooks.zip"
SPHINX_PAGES = {"genindex", "search"}
REQUIREMENTS = """\
# In this folder: python -m pip install -r requirements.txt
# Delete ",torch,tensorflow" to run only the NumPy chapters.
./{wheel}[chapters,tables,images,text,torch,tensorflow]
jupyterlab
"""


def notebook_names(env: BuildEnvironment) -> dict[str, str]:
    """Each chapter's file name, such as 02-perceptron.ipynb. A page that
    stands between two parts has a notebook too, with no number."""
    prefixes = {
        docname: ""
        for part in env.config.external_site_map.root.subtrees
        if not part.caption
        for docname in part.files()
    } | {
        docname: f"{numbers[''][0]:02}-"
        for docname, numbers in env.toc_secnumbers.items()
        if numbers.get("")
    }
    return {
        docname: f"{prefix}{docname.rpartition('/')[2]}.ipynb"
        for docname, prefix in prefixes.items()
    }


def notebook_address(env: BuildEnvironment, docname: str) -> str:
    """From a page of the site to its notebook; empty if it has none."""
    name = notebook_names(env).get(docname)
    return f"{'../' * docname.count('/')}{FOLDER}/{name}" if name else ""


class NotebookBuilder(Builder):
    """Writes the notebooks, the wheel and a requirements file."""

    name = format = "notebooks"
    epilog = "The notebooks are in %(outdir)s."
    site_folder = FOLDER
    site_archive = ARCHIVE
    unpacked = "drawing-the-line"  # the folder inside the archive

    def init(self) -> None:
        self.tags = Tags([self.name])
        self.folder = Path(self.outdir)
        self.site = addresses(self.config).site

    def get_outdated_docs(self) -> Iterable[str]:
        return self.env.found_docs

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return f"{docname}.html"

    def get_relative_uri(self, from_: str, to: str, typ: Any = None) -> str:
        return "" if from_ == to else self.get_target_uri(to)

    def prepare_writing(self, docnames: set[str]) -> None:
        build = Path(self.doctreedir).parent
        self.wheel = build_wheel(Path(self.srcdir), build)
        self.names = notebook_names(self.env)

    def link(self, address: str) -> str:
        """A chapter's notebook, or else the page on the public site."""
        docname, found, _ = address.partition(".html")
        require(
            not found or docname in {*self.env.found_docs, *SPHINX_PAGES},
            "Sphinx",
            "it should resolve links with the application's builder",
        )
        if found and self.site:
            return self.site + address
        return self.names.get(docname, "")

    def write_doc(self, docname: str, doctree: nodes.document) -> None:
        if docname not in self.names:
            return
        markdown = Markdown(self.env, docname, self.link)
        cells = self.cells(doctree, executed(self.app, docname), markdown)
        text = nbformat.writes(assemble(cells)) + "\n"
        write_atomically(self.folder / self.names[docname], text.encode())

    def check(self, code: list[str]) -> str:
        """Code that says how to install whatever `code` needs."""
        public = self.site and f"{self.site}{self.site_folder}/"
        return check_cell(Path(self.srcdir), code, self.wheel.name, public)

    def cells(
        self, doctree: nodes.document, ran: NotebookNode, markdown: Markdown
    ) -> list[NotebookNode]:
        """The whole chapter, with the check under its title."""
        cells = chapter_cells(doctree, ran, markdown)
        check = self.check([c.source for c in cells if c.cell_type == "code"])
        title, _, opening = cells[0].source.partition("\n\n")
        cells[:1] = [
            nbformat.v4.new_markdown_cell(title),
            nbformat.v4.new_code_cell(check),
            *([nbformat.v4.new_markdown_cell(opening)] if opening else []),
        ]
        return cells

    def finish(self) -> None:
        requirements = REQUIREMENTS.format(wheel=self.wheel.name)
        extras = {
            self.wheel.name: self.wheel.read_bytes(),
            "requirements.txt": requirements.encode(),
        }
        for name, content in extras.items():
            write_atomically(self.folder / name, content)
        for path in self.folder.iterdir():
            if path.is_file() and path.name not in [
                *extras,
                *self.names.values(),
            ]:
                path.unlink()


@contextmanager
def resolving_for(app: Sphinx, builder: NotebookBuilder) -> Iterator[None]:
    """Sphinx resolves a page for whichever builder is the application's."""
    site_builder, app.builder = app.builder, builder
    try:
        yield
    finally:
        app.builder = site_builder


def choose_outputs(app: Sphinx, config: Config) -> None:
    """Which form of an output to show inside a folded solution."""
    config.nb_mime_priority_overrides = [
        *config.nb_mime_priority_overrides,
        (NotebookBuilder.name, "image/png", 1),
        (NotebookBuilder.name, "text/markdown", 2),
        (NotebookBuilder.name, "text/plain", 3),
    ]


def setup(app: Sphinx) -> None:
    """Register the builder."""
    app.add_builder(NotebookBuilder)
    app.connect("config-inited", choose_outputs)
