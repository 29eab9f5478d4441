"""Finding the answers in a notebook, by its code and not by its metadata."""

import ast
import re
from collections.abc import Iterable

from classifiers.marking.catalog import EXERCISES, Answer, Exercise
from classifiers.marking.slicing import Notebook
from classifiers.marking.statements import Statement, outline, read_cell

EXERCISES_HEADING = re.compile(r"^## (?:[\d.]+ )?Exercises\s*$", re.MULTILINE)
CHECKED = "given_to_the_checker"
NOT_RUN = "Marking does not run the chapter's cells that give a value to {}."


def find_answers(cells: Iterable[tuple[str, str]]) -> dict[str, Answer | None]:
    """By label, the answer to each exercise that the notebook holds, or None
    if it is not attempted. A cell is its type and its text."""
    sources: list[str] = []
    first_exercise = 0
    for kind, source in cells:
        if kind == "code":
            sources.append(source)
        elif not first_exercise and EXERCISES_HEADING.search(source):
            first_exercise = len(sources)
    notebook = Notebook(sources, first_exercise)
    words = set(re.findall(r"\bcheck_\w+", "\n".join(sources)))
    # Chapter 9 has a `step` of its own, which is no answer to chapter 3.
    chapters = {
        exercise.chapter
        for exercise in EXERCISES
        if exercise.checker_name in words or _has_signature(notebook, exercise)
    }
    return {
        exercise.label: _last_attempt(notebook, exercise)
        for exercise in EXERCISES
        if exercise.chapter in chapters
    }


def is_untouched(code: str, exercise: Exercise) -> bool:
    """Whether an editor's text holds no more than the starter does."""
    return all(
        isinstance(statement.node, ast.Import | ast.ImportFrom)
        or _is_starter(statement, exercise)
        or _checked(statement, exercise) == exercise.name
        for statement in read_cell(code)
    )


def _has_signature(notebook: Notebook, exercise: Exercise) -> bool:
    nodes = (
        notebook.statements[n].node for n in notebook.bindings(exercise.name)
    )
    return any(
        isinstance(node, ast.FunctionDef)
        and outline(node)[0] == exercise.parameters
        for node in nodes
    )


def _is_starter(statement: Statement, exercise: Exercise) -> bool:
    node = statement.node
    return (
        isinstance(node, ast.FunctionDef)
        and node.name == exercise.name
        and outline(node)[1] in (exercise.body, "...", "pass", "")
    )


def _checked(statement: Statement, exercise: Exercise) -> str:
    """What the statement gives to the exercise's checker, or ""."""
    if isinstance(statement.node, ast.Expr | ast.Assign):
        for node in ast.walk(statement.node):
            match node:
                case ast.Call(
                    ast.Name(called) | ast.Attribute(attr=called), [function]
                ) if called == exercise.checker_name:
                    return ast.unparse(function)
    return ""


def _defines(notebook: Notebook, n: int, name: str) -> bool:
    """Whether statement n binds the name to a function. A name such as
    `step` or `costs` is also used for plain variables."""
    match notebook.statements[n].node:
        case ast.FunctionDef() | ast.Assign(value=ast.Lambda()):
            return name in notebook.statements[n].binds
        case ast.Assign([ast.Name(target)], ast.Name(other)) if target == name:
            return any(
                isinstance(notebook.statements[m].node, ast.FunctionDef)
                for m in notebook.bindings(other)
            )
    return False


def _is_namesake(
    notebook: Notebook, n: int, exercise: Exercise, is_answered: bool
) -> bool:
    """Whether definition n has the exercise's name for another purpose."""
    node = notebook.statements[n].node
    if not isinstance(node, ast.FunctionDef):
        return False
    if (parameters := outline(node)[0]) == exercise.parameters:
        return False
    cell = notebook.cells[n]
    helps_another = any(
        notebook.cells[m] == cell and _defines(notebook, m, other.name)
        for other in EXERCISES
        if other != exercise and other.chapter == exercise.chapter
        for m in notebook.bindings(other.name)
        if m > n
    )
    cannot_fit = parameters.count(",") != exercise.parameters.count(",")
    is_chapters = cell < notebook.first_exercise
    return is_chapters or (cannot_fit and (is_answered or helps_another))


def _last_attempt(notebook: Notebook, exercise: Exercise) -> Answer | None:
    """The last function that has the exercise's name or goes to its checker,
    apart from the untouched starter."""
    name, statements = exercise.name, notebook.statements
    attempt: tuple[str, int, int] | None = None
    latest = None  # the statement that last bound the name
    for n, statement in enumerate(statements):
        if statement.node and name in statement.binds:
            latest = n
        if _defines(notebook, n, name):
            if not (
                _is_starter(statement, exercise)
                or _is_namesake(notebook, n, exercise, bool(attempt))
            ):
                attempt = name, n + 1, notebook.end_of_cell(n)
        elif (function := _checked(statement, exercise)) == name:
            if latest is not None and not (
                _is_starter(statements[latest], exercise)
                or notebook.is_chapters_variable(latest)
            ):
                attempt = name, latest + 1, n
        elif function:
            attempt = function, n, n
    if attempt:
        return _cut_out(notebook, exercise, *attempt)
    # A cell with a syntax error never ran, so it replaced no other attempt.
    for n in reversed(notebook.bindings(name)):
        if not statements[n].node:
            return Answer(exercise, statements[n].code)
    return None


def _cut_out(
    notebook: Notebook,
    exercise: Exercise,
    function: str,
    named_at: int,
    called_at: int,
) -> Answer:
    starters = {
        n
        for other in EXERCISES
        for n in notebook.bindings(other.name)
        if _is_starter(notebook.statements[n], other)
    }
    (last,) = read_cell(f"{CHECKED} = {function}")
    lines, left_out = notebook.slice(last, named_at, called_at, starters)
    other_name = "" if function == exercise.name else CHECKED
    if other_name:
        lines.append(last.code)
    remark = NOT_RUN.format(", ".join(left_out)) if left_out else ""
    return Answer(exercise, "\n".join(lines) + "\n", remark, other_name)
