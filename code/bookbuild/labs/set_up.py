"""The code that a lab takes from its chapter."""

import ast
import contextlib

from docutils import nodes
from nbformat import NotebookNode

from bookbuild.labs.names import names_in
from bookbuild.labs.statements import Statement, statements
from bookbuild.labs.tracing import Trace
from bookbuild.markup.exercise_nodes import Exercise

# Calls that set how figures and arrays look, once for a whole lab.
STYLING = {"use_style", "set_printoptions"}
# No other cell may depend on these.
APART = {"remove-cell", "starter"}


def task_cells(exercise: Exercise) -> list[int]:
    """The indexes of the code cells before an exercise's solution."""
    return [
        node["cell_index"]
        for node in exercise.findall(nodes.container)
        if node.get("nb_element") == "cell_code"
        and node["cell_index"] not in exercise["solution_cells"]
    ]


class ChapterCode:
    """A chapter's statements. Of the solutions it holds only the imports."""

    def __init__(self, ran: NotebookNode, exercises: list[Exercise]) -> None:
        self.cells = ran.cells
        solutions = {n for each in exercises for n in each["solution_cells"]}
        self.program = [
            statement
            for index, cell in enumerate(ran.cells)
            if cell.cell_type == "code" and not APART & self.tags(index)
            for statement in self.completed(index)
            if statement.is_import or index not in solutions
        ]

    def tags(self, index: int) -> set[str]:
        """A cell's tags."""
        return set(self.cells[index].metadata.get("tags", []))

    def completed(self, index: int) -> list[Statement]:
        """A cell's statements, without the last if that raises an error."""
        found = statements(self.cells[index].source, index)
        return found[:-1] if "raises-exception" in self.tags(index) else found

    def bound_in(self, indexes: list[int]) -> set[str]:
        """The names that some cells bind."""
        trees = (ast.parse(self.cells[index].source) for index in indexes)
        return names_in(*trees).bound

    def style(self) -> list[Statement]:
        """The first cell's calls that set the style, and their imports."""
        first = [s for s in self.program if s.cell == self.program[0].cell]
        calls = [each for each in first if each.call in STYLING]
        names = {name for each in calls for name in each.names.read}
        return Trace(first).giving(names) + calls

    def set_up(self, exercise: Exercise) -> list[Statement]:
        """What an exercise's task and solution use and do not define."""
        task = task_cells(exercise)
        own = task + exercise["solution_cells"]
        if not own:
            return []
        wanted, bound = set(), set[str]()
        # A starter stands alone, and its text names the function's arguments.
        if not any("starter" in self.tags(index) for index in task):
            wanted = _mentioned(exercise) - self.bound_in(task)
        for index in own:
            names = names_in(ast.parse(self.cells[index].source))
            wanted |= (names.read | names.read_later - names.bound) - bound
            bound |= names.bound
        before = [each for each in self.program if each.cell < own[0]]
        return Trace(before).giving(wanted)


def _mentioned(exercise: Exercise) -> set[str]:
    """The names in the code that an exercise's text quotes."""
    names = set()
    for literal in exercise.findall(nodes.literal):
        with contextlib.suppress(SyntaxError):  # such as a file's name
            names |= names_in(ast.parse(literal.astext())).read
    return names
