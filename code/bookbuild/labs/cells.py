"""The cells of a lab: each exercise, its set-up, and room for an answer."""

from collections.abc import Callable

from docutils import nodes
from nbformat import NotebookNode, v4

from bookbuild.labs.set_up import ChapterCode, task_cells
from bookbuild.labs.statements import source_of
from bookbuild.markup.exercise_nodes import Exercise, Hint, Solution
from bookbuild.notebooks.cells import cells_of, references
from bookbuild.notebooks.markdown import Markdown

OPENING = """\
These are the exercises of {chapter} of *{book}*, without their solutions. \
Run the code above the first exercise. Then take the exercises in any order, \
and run the cells of each from its first, because they reuse names. A set-up \
cell repeats what an exercise needs from the chapter.

Where a cell ends in a call to a checker, write your function in that cell \
and keep its last line."""
SET_UP = "# Set-up, from the chapter.\n"
FOR_TRYING = (
    "# Set-up, from the chapter, for trying your function on more examples.\n"
    "# The checker does not need it.\n"
)
YOUR_CODE = "# Your code\n"
YOUR_ANSWER = "**Your answer.** *Double-click here to write it.*"
CITABLE = nodes.figure | nodes.math_block | nodes.table


class Lab:
    """A chapter's lab. `check` gives the code that looks for the libraries
    which some cells need."""

    def __init__(
        self,
        doctree: nodes.document,
        ran: NotebookNode,
        markdown: Markdown,
        check: Callable[[list[str]], str],
    ) -> None:
        for solution in list(doctree.findall(Solution)):
            solution.parent.remove(solution)
        self.doctree, self.ran = doctree, ran
        self.markdown, self.check = markdown, check
        self.exercises = list(doctree.findall(Exercise))
        self.code = ChapterCode(ran, self.exercises)
        self.citable = {
            label: node
            for node in doctree.findall(nodes.Element)
            if isinstance(node, CITABLE)
            for label in node["ids"]
        }

    def cells(self) -> list[NotebookNode]:
        """The opening, the exercises, and the works that they cite."""
        cells = [
            v4.new_markdown_cell(self.opening()),
            v4.new_code_cell(self.check([])),
        ]
        if style := source_of(self.code.style()):
            cells.append(v4.new_code_cell(style))
        for exercise in self.exercises:
            cells += self.exercise_cells(exercise)
        copies = (exercise.deepcopy() for exercise in self.exercises)
        return cells + references(nodes.section("", *copies), self.markdown)

    def opening(self) -> str:
        """The title, and how to use the lab."""
        markdown = self.markdown
        title = markdown(self.doctree.next_node(nodes.title))
        number = markdown.env.toc_secnumbers[markdown.docname][""][0]
        chapter = nodes.reference(
            text=f"Chapter {number}", refuri=f"{markdown.docname}.html"
        )
        book = markdown(nodes.Text(markdown.env.config.html_title))
        text = OPENING.format(chapter=markdown(chapter), book=book)
        return f"{title.replace('# ', '# Lab ', 1)}\n\n{text}"

    def exercise_cells(self, exercise: Exercise) -> list[NotebookNode]:
        """The task and its hint, with the set-up before the code it serves."""
        cells = cells_of(self.pieces(exercise), self.ran, self.markdown)
        cells[0].source = cells[0].source.removeprefix("#")  # one level up
        task = task_cells(exercise)
        kept = self.code.set_up(exercise)
        set_up = source_of(kept)
        only_starter = [self.code.tags(n) for n in task] == [{"starter"}]
        rebound = self.code.bound_in(task) & {
            name for s in kept if not s.is_import for name in s.names.bound
        }
        first = next(
            (n for n, cell in enumerate(cells) if cell.cell_type == "code"),
            len(cells),
        )
        if set_up and only_starter and not rebound:
            cells.append(_tagged(FOR_TRYING + set_up, "set-up"))
        elif set_up:
            cells.insert(first, _tagged(SET_UP + set_up, "set-up"))
        own = task + exercise["solution_cells"]
        check = self.check([set_up, *(self.ran.cells[n].source for n in own)])
        if check != self.check([]):
            cells.insert(first, v4.new_code_cell(check))
            cells[first].metadata.jupyter = {"source_hidden": True}
        if set_up or not only_starter:
            cells.append(_tagged(YOUR_CODE, "answer"))
        cells.append(v4.new_markdown_cell(YOUR_ANSWER))
        cells[0].metadata.exercise = exercise["ids"][0]
        return cells

    def pieces(self, exercise: Exercise) -> list[nodes.Element]:
        """An exercise's parts, each followed by the figures and equations
        that it is the first to cite. A hint keeps its own in its fold."""
        shown = list(exercise.findall(lambda n: isinstance(n, CITABLE)))
        pieces = []
        for part in exercise.children:
            assert isinstance(part, nodes.Element)
            cited = []
            for link in part.findall(nodes.reference):
                target = self.citable.get(link.get("refid"))
                if target is not None and target not in shown:
                    shown.append(target)
                    cited.append(nodes.block_quote("", target.deepcopy()))
            if isinstance(part, Hint):
                pieces.append(Hint("", *part.deepcopy().children, *cited))
            else:
                pieces += [part, *cited]
        return pieces


def _tagged(source: str, tag: str) -> NotebookNode:
    return v4.new_code_cell(source, metadata={"tags": [tag]})
