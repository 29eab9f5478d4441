"""Cut a resolved chapter into the cells of a notebook that stands alone."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from docutils import nodes
from nbformat import NotebookNode, v4
from pybtex.backends.plaintext import Backend as PlainText

from bookbuild.markup.exercise_nodes import Exercise
from bookbuild.notebooks.markdown import Markdown
from bookbuild.running.kernel import SVG

KERNEL = {
    "kernelspec": {
        "name": "python3",
        "display_name": "Python 3",
        "language": "python",
    },
    "language_info": {"name": "python"},
}
CATCH = """\
try:
{}
except Exception as error:
    print(f"{{type(error).__name__}}: {{error}}")"""


def chapter_cells(
    doctree: nodes.document, executed: NotebookNode, markdown: Markdown
) -> list[NotebookNode]:
    """The chapter's cells. Code and outputs come from `executed`.

    Solutions stay inside their folds as text: as cells they would replace
    the reader's own functions.
    """
    cells = cells_of(_pieces(doctree), executed, markdown)
    return cells + references(doctree, markdown)


def cells_of(
    pieces: Iterable[nodes.Element], executed: NotebookNode, markdown: Markdown
) -> list[NotebookNode]:
    """A cell for each of the chapter's, and the text between them."""
    cells: list[NotebookNode] = []
    for node in pieces:
        if node.get("nb_element") == "cell_code":
            cells.append(_code_cell(executed.cells[node["cell_index"]]))
            if captions := markdown.blocks(node.findall(nodes.caption)):
                cells.append(v4.new_markdown_cell(captions))
        elif text := markdown(node):
            in_text = cells and cells[-1].cell_type == "markdown"
            if in_text and not text.startswith(("#", "<details>")):
                cells[-1].source += f"\n\n{text}"
            else:
                cells.append(v4.new_markdown_cell(text))
    return cells


def assemble(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook whose bytes depend on its cells alone."""
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    return v4.new_notebook(cells=cells, metadata=KERNEL)


def _pieces(parent: nodes.Element) -> Iterator[nodes.Element]:
    for node in parent.children:
        if isinstance(node, nodes.section | Exercise):
            yield from _pieces(node)
        elif isinstance(node, nodes.Element):
            yield node


def _code_cell(ran: NotebookNode) -> NotebookNode:
    tags = set(ran.metadata.get("tags", []))
    cell = v4.new_code_cell(ran.source)
    if "starter" in tags:
        cell.metadata.tags = ["starter"]
    if tags & {"hide-input", "remove-input"}:
        cell.metadata.jupyter = {"source_hidden": True}
    if "remove-output" not in tags:
        cell.outputs = ran.outputs
    if "raises-exception" in tags:
        _catch_error(cell)
    for output in cell.outputs:
        if "execution_count" in output:
            output.execution_count = None
        if "image/png" in output.get("data", {}):
            output.data = {"image/png": output.data["image/png"]}
            output.metadata.pop(SVG, None)  # which holds a figure's frames
    return cell


def _catch_error(cell: NotebookNode) -> None:
    """Have a cell print its error. Not every "Run all" goes on after one."""
    cell.source = CATCH.format(textwrap.indent(cell.source, "    "))
    cell.outputs = [
        v4.new_output("stream", name="stdout", text=f"{output.traceback[0]}\n")
        if output.output_type == "error"
        else output
        for output in cell.outputs
    ]


def references(part: nodes.Element, markdown: Markdown) -> list[NotebookNode]:
    """A cell of the works that `part` cites, if it cites any."""
    domain: Any = markdown.env.get_domain("cite")
    anchors = {
        link.get("refuri", "").partition("#")[2]
        for link in part.findall(nodes.reference)
    }
    entries = {
        citation.key: citation.formatted_entry.text.render(PlainText())
        for citation in domain.citations
        if citation.citation_id in anchors
    }
    text = "\n".join(f"- {markdown(nodes.Text(e))}" for e in entries.values())
    return [v4.new_markdown_cell(f"## References\n\n{text}")] if text else []
