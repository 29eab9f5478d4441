"""Every checker refuses wrong answers, and accepts right ones in any form.

``answers/`` has a file for each chapter, with a table for each exercise:

- ``wrong`` and ``right`` are answers that a model wrote from the task alone,
  without seeing the checker. Each runs after the starter.
- ``equivalent`` names the mutants of the book's solution that are right too,
  each with the reason.
"""

import pkgutil
import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest

from bookbuild.browser.starters import split_starter
from chapter_exercises import coding_exercises
from classifiers.exercises import cases
from mutants import mutants, without_endless_loops

pytestmark = [
    pytest.mark.filterwarnings("ignore"),  # Wrong code may warn of anything.
    pytest.mark.parametrize(
        "exercise", list(coding_exercises()), ids=lambda e: e.label
    ),
]


@cache
def answers(exercise):
    name = exercise.page.rpartition("/")[2]
    path = Path(__file__).with_name("answers") / f"{name}.toml"
    return tomllib.loads(path.read_text("utf-8"))[exercise.label]


def solution(exercise):
    """The book's own, without its call to the checker."""
    return exercise.solution.rpartition("\n")[0]


def verdict(exercise, code):
    starter, names = split_starter(exercise.starter), {}
    exec(starter.code, names)
    exec(without_endless_loops(code), names)
    return pkgutil.resolve_name(starter.checker).diagnose(names[starter.name])


def test_the_checker_tries_many_seeded_cases(exercise, monkeypatch):
    module = split_starter(exercise.starter).checker.rpartition(".")[0]
    pkgutil.resolve_name(module)
    tried = []

    def draws(*arguments, **options):
        for draw in cases.draws(*arguments, **options):
            tried.append(draw)
            yield draw

    monkeypatch.setattr(sys.modules[module], "draws", draws)
    assert verdict(exercise, solution(exercise)).passed
    assert len(tried) >= len(cases.SIZES) * len(cases.SCALES)


def test_every_mutant_is_refused_or_equivalent(exercise):
    made = mutants(solution(exercise))
    assert made
    passed = {name for name, code in made if verdict(exercise, code).passed}
    assert passed == answers(exercise).get("equivalent", {}).keys()


def test_wrong_answers_are_refused_in_a_few_lines(exercise):
    wrong = answers(exercise)["wrong"]
    assert len(wrong) >= 3
    for code in wrong:
        passed, message, _ = verdict(exercise, code)
        assert not passed, code
        assert len(message) < 2000, code


def test_right_answers_pass(exercise):
    right = answers(exercise)["right"]
    assert len(right) >= 2
    for code in right:
        passed, message, _ = verdict(exercise, code)
        assert passed, f"{code}\n{message}"


@pytest.mark.parametrize(
    "value",
    [
        "'3'",
        "np.matrix([[1.5, 2.5, 7.0]])",
        "list(range(100_000))",
        "[[1], [2, 3]]",
        "{'a': 1}",
        "(n for n in [1])",
        "np.nan",
        "1j",
        "int('x' * 100_000)",
    ],
)
def test_an_odd_answer_gets_a_short_verdict(exercise, value):
    name = split_starter(exercise.starter).name
    code = f"import numpy as np\ndef {name}(*_, **__):\n    return {value}"
    passed, message, _ = verdict(exercise, code)
    assert not passed
    assert len(message) < 2000
