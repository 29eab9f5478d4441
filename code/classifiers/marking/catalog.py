"""The book's checked exercises, for those who have only the package."""

import json
from importlib.resources import files
from typing import NamedTuple

FILE = files("classifiers.marking") / "catalog.json"


class Exercise(NamedTuple):
    """One checked exercise."""

    label: str
    chapter: int
    checker: str  # a dotted path
    name: str  # the function that the student writes
    parameters: str  # its parameters, as in "w, b, x, sign"
    body: str  # the starter's code for it, without the docstring

    @property
    def checker_name(self) -> str:
        """Such as "check_update"."""
        return self.checker.rpartition(".")[2]

    @property
    def framework(self) -> str:
        """The package's extra that the checker needs, or ""."""
        ending = self.checker.rpartition(".")[0].rpartition("_")[2]
        return {"pytorch": "torch", "tensorflow": "tensorflow"}.get(ending, "")


class Answer(NamedTuple):
    """Code that stands alone, and defines the function to check."""

    exercise: Exercise
    code: str
    remark: str = ""  # what to add if it fails
    other_name: str = ""  # if the function lacks the exercise's name


#: In the book's order. tests/marking_catalog.py writes the file.
EXERCISES = [Exercise(**row) for row in json.loads(FILE.read_text("utf-8"))]
