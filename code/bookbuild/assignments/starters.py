"""Write the site's ``assignments`` folder from the instructors' page.

A section labeled ``assignment-1-bayes`` becomes ``1-bayes.ipynb``, after the
rules that all assignments share. One labeled ``handout-NAME`` becomes
``NAME.ipynb`` without them. A block of Python becomes a code cell.
"""

import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

import nbformat
from docutils import nodes
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx

from bookbuild.assignments.sources import PAGE
from bookbuild.notebooks.builder import NotebookBuilder, resolving_for
from bookbuild.notebooks.cells import assemble
from bookbuild.notebooks.markdown import Markdown
from bookbuild.support.files import write_atomically

FOLDER = "assignments"
RULES = "handing-in"
LABEL = re.compile(r"(assignment|handout)-(.+)")


def labeled(
    doctree: nodes.document,
) -> Iterator[tuple[str, str, nodes.section]]:
    """The kind, the file name and the section of each notebook."""
    for section in doctree.findall(nodes.section):
        for found in filter(None, map(LABEL.fullmatch, section["ids"])):
            yield found[1], f"{found[2]}.ipynb", section


def as_cells(
    parts: Iterable[nodes.Node], markdown: Markdown
) -> list[NotebookNode]:
    """A code cell for each block of code, and a cell for the text between."""
    cells: list[NotebookNode] = []
    for node in parts:
        if isinstance(node, nodes.literal_block):
            cells.append(v4.new_code_cell(node.astext().rstrip()))
        elif text := markdown(node):
            if cells and cells[-1].cell_type == "markdown":
                cells[-1].source += f"\n\n{text}"
            else:
                cells.append(v4.new_markdown_cell(text))
    return cells


def notebooks(
    app: Sphinx, builder: NotebookBuilder
) -> dict[str, NotebookNode]:
    """Each notebook, by its file name."""
    site = builder.site
    doctree = app.env.get_and_resolve_doctree(PAGE, builder)
    # A student's copy stands alone, so it can link only to the public site.
    markdown = Markdown(app.env, PAGE, lambda to: site and to and site + to)
    (rules,) = (s for s in doctree.findall(nodes.section) if RULES in s["ids"])
    found = {}
    for kind, name, section in labeled(doctree):
        title, *parts = section.children
        if kind == "assignment":
            parts = [*rules.children[1:], *parts]
        cells = as_cells(parts, markdown)
        code = [cell.source for cell in cells if cell.cell_type == "code"]
        check = builder.check(code)
        heading = v4.new_markdown_cell(f"# {title.astext()}")
        found[name] = assemble(
            [heading, v4.new_code_cell(check), *cells, v4.new_code_cell()]
        )
    return found


def write(app: Sphinx, exception: Exception | None) -> None:
    """Replace the folder, so that a renamed assignment leaves nothing."""
    if exception or app.builder.name != "html":
        return
    folder = Path(app.outdir, FOLDER)
    shutil.rmtree(folder, ignore_errors=True)
    if PAGE not in app.env.found_docs:
        return
    builder = NotebookBuilder(app, app.env)
    with resolving_for(app, builder):
        builder.init()
        builder.prepare_writing(set())
        for name, notebook in notebooks(app, builder).items():
            text = nbformat.writes(notebook) + "\n"
            write_atomically(folder / name, text.encode())


def add_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Under each of those headings on the site, offer the notebook."""
    if docname != PAGE or app.builder.name != "html":
        return
    for _, name, section in labeled(doctree):
        address = f"{'../' * PAGE.count('/')}{FOLDER}/{name}"
        link = f'<p>Notebook: <a href="{address}" download>{name}</a></p>'
        section.insert(1, nodes.raw("", link, format="html"))


def setup(app: Sphinx) -> None:
    """Give the site its starter notebooks."""
    app.connect("doctree-resolved", add_links)
    app.connect("build-finished", write, priority=810)
