"""The model solutions, which assert their own conclusions."""

import re

import matplotlib
import nbformat
import pytest

from bookbuild.assignments import __main__ as command
from bookbuild.assignments import marker
from bookbuild.assignments.sources import PYTHON, SOLUTIONS, sections, solution

TASKS = sections("assignment")
matplotlib.use("agg")


def test_each_assignment_has_a_solution_and_marks_that_add_up():
    assert len(TASKS) == 6
    assert {path.stem for path in SOLUTIONS.glob("[0-9]*.md")} == set(TASKS)
    for task in TASKS.values():
        assert sum(map(int, re.findall(r"^\| (\d+) \|", task, re.M))) == 20


@pytest.mark.parametrize("name", TASKS)
def test_the_conclusions_hold_and_the_results_have_ranges(name):
    assert "\nassert " in "\n".join(solution(name)[1::2])
    results = marker.run(name, seed=1)
    text = (SOLUTIONS / "ranges" / f"{name}.md").read_text("utf-8")
    rows = re.findall(r"^\| (.+?) \| (\S+) \| \S+ \| (\S+) \|$", text, re.M)
    recorded = {row[0]: (float(row[1]), float(row[2])) for row in rows[1:]}
    assert list(recorded) == list(results)
    for result, (low, high) in recorded.items():
        # Room for other machines, and for the table's three digits.
        room = (high - low) / 2 + 0.01 * abs(high) + 1e-7
        assert low - room <= results[result] <= high + room, result


def test_chapter_5_in_pytorch_shows_what_the_chapter_does(capsys):
    first, second = PYTHON.findall(sections("handout")["chapter-5"])
    variables = {}
    exec(first, variables)
    raw, fixed = re.findall(r": (\S+)", capsys.readouterr().out)
    assert float(raw) > 1000 and float(fixed) < 3.3
    exec(second, variables)
    early, late = variables["scores"][0], variables["scores"][-1]
    assert late[0] > early[0] + 0.1 and late[1] < early[1] - 0.02
    assert late[1] < variables["simple"] - 0.03


@pytest.fixture
def ranges_of(tmp_path, monkeypatch):
    def run(code):
        monkeypatch.setattr(command, "SOLUTIONS", tmp_path)
        monkeypatch.setattr(marker, "solution", lambda name: ["# Title", code])
        command.main(["ranges", "--only", "1-bayes"])
        return (tmp_path / "ranges/1-bayes.md").read_text()

    return run


def test_ranges_cover_twenty_seeds(ranges_of):
    assert "| seed | 1 | 10.5 | 20 |" in ranges_of("results = {'seed': SEED}")


def test_every_failing_seed_is_named_and_nothing_is_written(
    ranges_of, tmp_path
):
    with pytest.raises(ExceptionGroup) as caught:
        ranges_of("assert SEED % 7\nresults = {}")
    assert len(caught.value.exceptions) == 2
    assert "with seed 14" in str(caught.getrepr(style="native"))
    assert not list(tmp_path.iterdir())


def test_a_notebook_holds_the_code_that_is_tested(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "ROOT", tmp_path)
    command.main(["notebooks"])
    for name in TASKS:
        path = tmp_path / "_build/solutions" / f"{name}.ipynb"
        notebook = nbformat.read(path, as_version=4)
        code = [c.source for c in notebook.cells if c.cell_type == "code"]
        assert code == ["SEED = 1", *solution(name)[1::2]]
