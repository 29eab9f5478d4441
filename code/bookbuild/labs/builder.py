"""A notebook of each chapter's exercises, for the site."""

from docutils import nodes
from nbformat import NotebookNode
from sphinx.environment import BuildEnvironment

from bookbuild.labs.cells import Lab
from bookbuild.notebooks.builder import NotebookBuilder, notebook_names
from bookbuild.notebooks.markdown import Markdown

FOLDER = "labs"
ARCHIVE = "drawing-the-line-labs.zip"


def lab_names(env: BuildEnvironment) -> dict[str, str]:
    """A numbered chapter with exercises has a lab, named as its notebook."""
    return {
        docname: name
        for docname, name in notebook_names(env).items()
        if env.toc_secnumbers.get(docname, {}).get("")
        and env.toc_fignumbers.get(docname, {}).get("exercise")
    }


def lab_address(env: BuildEnvironment, docname: str, page: str = "") -> str:
    """From a page, by default the chapter itself, to a chapter's lab; empty
    if it has none."""
    name = lab_names(env).get(docname)
    up = "../" * (page or docname).count("/")
    return f"{up}{FOLDER}/{name}" if name else ""


class LabBuilder(NotebookBuilder):
    """Writes the labs, the wheel and a requirements file."""

    site_folder = FOLDER
    site_archive = ARCHIVE
    unpacked = "drawing-the-line-labs"

    def prepare_writing(self, docnames: set[str]) -> None:
        super().prepare_writing(docnames)
        self.names = lab_names(self.env)

    def link(self, address: str) -> str:
        """The public site alone: another lab lacks its chapter's text."""
        return super().link(address) if self.site else ""

    def cells(
        self, doctree: nodes.document, ran: NotebookNode, markdown: Markdown
    ) -> list[NotebookNode]:
        return Lab(doctree, ran, markdown, self.check).cells()
