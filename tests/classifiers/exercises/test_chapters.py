"""Every checker rejects its starter and accepts its printed solution."""

import pytest

from bookbuild.browser.starters import needs_only_numpy
from chapter_exercises import BOOK, coding_exercises, editable_cells

EXERCISES = list(coding_exercises())
EDITABLE = {label: code for label, _, code in editable_cells()}


def test_every_starter_is_found():
    pages = [path.read_text("utf-8") for path in BOOK.rglob("*.md")]
    assert len(EXERCISES) == sum(page.count("[starter") for page in pages) > 0
    assert len(EDITABLE) == sum(page.count("[editable") for page in pages) > 0


@pytest.mark.parametrize("exercise", EXERCISES, ids=lambda e: e.label)
def test_starter_fails_and_solution_passes(exercise, capsys):
    last_line = exercise.starter.splitlines()[-1]
    assert exercise.solution.splitlines()[-1] == last_line
    names = {}
    exec(exercise.starter, names)
    assert capsys.readouterr().out.startswith("Not yet.")
    exec(exercise.solution, names)
    assert capsys.readouterr().out == "Correct.\n"


@pytest.mark.filterwarnings("ignore")  # Some are broken on purpose.
@pytest.mark.parametrize("label", EDITABLE)
def test_an_editable_cell_stands_alone(label):
    assert needs_only_numpy(EDITABLE[label])
    exec(EDITABLE[label], {})
