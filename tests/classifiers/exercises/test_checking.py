from fractions import Fraction

import numpy as np
import pytest

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import same
from classifiers.exercises.showing import show


@pytest.mark.parametrize(
    ("answer", "right", "expected"),
    [
        (np.array([1, 2]), (1, 2), True),
        ([np.float32(1), Fraction(1, 2)], (1, 0.5), True),
        (np.array(3), 3, True),
        ("3", 3, False),
        (["1", "2"], np.array([1, 2]), False),
        (np.array([3]), 3, False),
        (np.array(3), (3,), False),
        (3 + 1j, 3, False),
        ([None], np.array([np.nan]), False),
    ],
)
def test_form_counts_only_where_it_changes_the_meaning(
    answer, right, expected
):
    assert same(answer, right) == expected


def test_any_value_is_shown_on_a_short_line():
    loop = []
    loop.append(loop)
    assert show((np.eye(2), "3")) == "([[1, 0], [0, 1]], '3')"
    assert show(list(range(9999))) == "a list of 9,999 items"
    for value in [loop, "x" * 9999, dict.fromkeys(range(9999))]:
        assert len(show(value)) < 400


def test_draws_repeat_grow_and_reach_the_boundaries():
    first, again = ([d.numbers(d.count()) for d in draws()] for _ in range(2))
    assert all(map(np.array_equal, first, again))
    assert len(first[0]) == 1 and max(map(len, first)) > 8
    sizes = np.abs(np.concatenate(first))
    assert (sizes == 0).any() and sizes.max() > 100
    assert sizes[sizes > 0].min() < 0.01
    assert all(draw.positive() > 0 for draw in draws())
