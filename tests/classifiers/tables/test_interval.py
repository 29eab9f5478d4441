import numpy as np
import pytest

from classifiers.tables.interval import grouped_interval
from classifiers.uncertainty import wilson_interval


def test_single_rows_give_wilsons_interval():
    right = np.arange(2000) < 1700
    found = grouped_interval(right, np.zeros(2000), np.arange(2000))
    assert found == pytest.approx(wilson_interval(1700, 2000), abs=0.001)


@pytest.mark.parametrize("wrong", [0, 40])
def test_copies_count_once(wrong):
    groups = np.repeat(np.arange(200), 7)
    found = grouped_interval(groups >= wrong, groups % 2, groups)
    assert found == pytest.approx(wilson_interval(200 - wrong, 200), abs=0.005)


@pytest.mark.parametrize("people", [10, 40, 200])
@pytest.mark.parametrize("alike", [0.3, 2, 100])
def test_it_covers_the_truth_whatever_the_groups(people, alike):
    rng, covered = np.random.default_rng(0), []
    for _ in range(400):
        groups = np.repeat(np.arange(people), rng.integers(2, 15, people))
        chance = rng.beta(4 * alike, alike, people)  # 0.8 on average
        right = rng.random(len(groups)) < chance[groups]
        low, high = grouped_interval(right, groups % 2, groups)
        covered.append(low <= 0.8 <= high)
    assert 0.92 < np.mean(covered) < 0.995
