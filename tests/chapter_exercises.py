"""The coding exercises as the chapters print them, for tests to run."""

import re
from pathlib import Path
from typing import NamedTuple

BOOK = Path(__file__).parent.parent / "book"
EXERCISE = re.compile(
    r"\{exercise-start\}.*?:label: (\S+)(.*?)"
    r"\{solution-start\}(.*?)\{exercise-end\}",
    re.DOTALL,
)
CELL = re.compile(r"```\{code-cell\}[^\n]*\n(.*?)\n```", re.DOTALL)
EDITABLE = ":tags: [editable]\n"
STARTER = ":tags: [starter]\n"


class Exercise(NamedTuple):
    page: str
    label: str
    starter: str
    solution: str


def tagged_cells(tag_line):
    """The page, label, code and worked solution of each exercise's cell
    that starts with this line."""
    for path in sorted(BOOK.rglob("*.md")):
        page = path.relative_to(BOOK).with_suffix("").as_posix()
        for label, task, worked in EXERCISE.findall(path.read_text("utf-8")):
            for cell in CELL.findall(task):
                if cell.startswith(tag_line):
                    yield page, label, cell.removeprefix(tag_line), worked


def coding_exercises():
    for page, label, starter, worked in tagged_cells(STARTER):
        yield Exercise(page, label, starter, CELL.findall(worked)[0])


def editable_cells():
    """The label, page and code of each exercise with no checker."""
    for page, label, code, _ in tagged_cells(EDITABLE):
        yield label, page, code


def accepts(checker, function):
    verdict = checker.diagnose(function)
    assert verdict.passed, verdict.message


def rejects(checker, function, diagnosis):
    verdict = checker.diagnose(function)
    assert not verdict.passed
    assert diagnosis in verdict.message
