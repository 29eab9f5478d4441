import numpy as np
import pytest
from scipy import stats

from classifiers.bootstrap import bootstrap, percentile_interval
from classifiers.thresholds import auc


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_paired_interval_matches_scipy(level):
    rng = np.random.default_rng(0)
    first = rng.exponential(size=80)
    second = 0.8 * first + rng.normal(0, 0.1, 80)
    values = bootstrap(
        lambda rows: first[rows].mean() - second[rows].mean(), 80, 5000
    )
    peer = stats.bootstrap(
        (first, second),
        lambda a, b, axis: a.mean(axis) - b.mean(axis),
        paired=True,
        confidence_level=level,
        method="percentile",
        rng=1,
    )
    assert percentile_interval(values, level) == pytest.approx(
        tuple(peer.confidence_interval), abs=0.004
    )


@pytest.mark.parametrize("seed", range(5))
def test_standard_error_of_a_mean(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=rng.integers(2, 100))
    values = bootstrap(lambda rows: x[rows].mean(), len(x), seed=seed)
    assert values.std() == pytest.approx(x.std() / len(x) ** 0.5, rel=0.06)


def test_the_seed_decides_the_resamples():
    first, again, other = (bootstrap(np.sum, 9, 20, s) for s in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_a_score_that_is_sometimes_undefined_gets_no_interval():
    scores, labels = np.arange(10.0), np.arange(10) == 7
    values = bootstrap(lambda rows: auc(scores[rows], labels[rows]), 10, 50)
    with pytest.raises(ValueError, match=r"not finite in \d+ of 50"):
        percentile_interval(values)


def test_bad_input():
    with pytest.raises(ValueError, match="size must be"):
        bootstrap(np.mean, 0)
    with pytest.raises(ValueError, match="resamples must be"):
        bootstrap(np.mean, 5, resamples=0)
    with pytest.raises(ValueError, match="level must be"):
        percentile_interval([1, 2], level=95)
    with pytest.raises(ValueError, match="one number for each"):
        percentile_interval(np.eye(2))
