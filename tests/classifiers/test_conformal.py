from fractions import Fraction
from math import ceil

import numpy as np
import pytest

from classifiers.conformal import conformal_threshold


@pytest.mark.parametrize("percent", [1, 50, 80, 90, 99])
@pytest.mark.parametrize("size", [2, 5, 10, 37, 100])
def test_coverage_is_exact_over_the_choice_of_the_new_example(size, percent):
    # Any of the examples is equally likely to be the new one, and the model
    # is useless: the guarantee must not depend on it.
    rng = np.random.default_rng(size)
    Y, labels = rng.dirichlet(np.ones(4), size), rng.integers(4, size=size)
    covered = 0
    for new in range(size):
        rest = np.arange(size) != new
        cut = conformal_threshold(Y[rest], labels[rest], percent / 100)
        covered += Y[new, labels[new]] >= cut
    assert covered == ceil(size * Fraction(percent, 100))


def test_too_few_examples_give_sets_of_every_class():
    assert conformal_threshold([[0.3, 0.7]] * 5, [1] * 5, 0.9) == 0


def test_tied_probabilities_are_covered():
    assert conformal_threshold([[0.3, 0.7]] * 50, [1] * 50, 0.9) == 0.7


@pytest.mark.parametrize(
    ("Y", "labels", "level", "message"),
    [
        ([[2.0, -1.0]], [0], 0.9, "not a probability"),
        ([[0.5, 0.5]], [2], 0.9, "not a class number"),
        ([[0.5, 0.5]], [0, 1], 0.9, "one for each example"),
        ([[0.5, 0.5]], [0], 90, "level must be"),
    ],
)
def test_bad_input(Y, labels, level, message):
    with pytest.raises(ValueError, match=message):
        conformal_threshold(Y, labels, level)
