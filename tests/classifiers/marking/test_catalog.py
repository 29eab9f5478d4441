"""Marking knows the chapters' exercises, and agrees with their solutions."""

import re

import pytest

from bookbuild.browser.starters import split_starter
from chapter_exercises import BOOK, CELL, coding_exercises
from classifiers.marking.catalog import EXERCISES
from classifiers.marking.notebooks import find_answers, is_untouched
from classifiers.marking.processes import check_all
from marking_catalog import catalog

PRINTED = {exercise.label: exercise for exercise in coding_exercises()}
PAGES = {e.chapter: PRINTED[e.label].page for e in EXERCISES}
SOLUTION = re.compile(r"\{solution-start\}.*?\{exercise-end\}", re.DOTALL)
OPTIONS = re.compile(r"\A(---\n.*?\n---\n|(:\w+:[^\n]*\n)+)", re.DOTALL)


def cells(page):
    """The page's code and its Exercises heading, as its notebook has them."""
    text = SOLUTION.sub("", (BOOK / f"{page}.md").read_text("utf-8"))
    for part in text.partition("\n## Exercises\n"):
        yield "markdown", part
        for cell in CELL.findall(part):
            yield "code", OPTIONS.sub("", cell)


def test_the_catalog_equals_the_chapters():
    assert [e._asdict() for e in EXERCISES] == catalog(), (
        "run: python tests/marking_catalog.py"
    )
    # A notebook's answers are told apart by these names alone.
    assert len({e.name for e in EXERCISES}) == len(EXERCISES)
    assert len({e.checker_name for e in EXERCISES}) == len(EXERCISES)


@pytest.mark.parametrize("chapter", PAGES)
def test_an_untouched_chapter_has_its_own_exercises_all_empty(chapter):
    own = [e for e in EXERCISES if e.chapter == chapter]
    assert find_answers(cells(PAGES[chapter])) == {e.label: None for e in own}
    for exercise in own:
        starter = PRINTED[exercise.label].starter
        assert is_untouched(starter, exercise)
        assert is_untouched(split_starter(starter).code, exercise)
        assert not is_untouched(PRINTED[exercise.label].solution, exercise)


def test_every_solution_earns_its_mark_inside_its_chapter():
    solutions = {e.starter: e.solution for e in PRINTED.values()}
    answers = {}
    for page in PAGES.values():
        answered = []
        for kind, source in cells(page):
            answered.append((kind, source))
            if source in solutions:
                answered.append((kind, solutions[source]))
        answers |= find_answers(answered)
    assert answers.keys() == PRINTED.keys()
    outcomes = check_all(answers.values(), seconds=30, jobs=1)
    assert len(outcomes) == len(EXERCISES)
    assert {
        a.exercise.label: o for a, o in outcomes.items() if not o.mark
    } == {}
