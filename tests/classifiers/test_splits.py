"""The split search, against the definition of the gain."""

import numpy as np
import pytest

from classifiers.splits import NO_SPLIT, best_split, midpoint, split_gains


def gain(targets, yes):
    """The node's summed variance, less the weighted mean of its children's."""
    parts = (targets[yes], targets[~yes])
    after = sum(len(part) * part.var(axis=0).sum() for part in parts)
    return targets.var(axis=0).sum() - after / len(targets)


@pytest.mark.parametrize("seed", range(5))
def test_running_sums_give_the_gain_of_every_cut(seed):
    rng = np.random.default_rng(seed)
    X, targets = rng.normal(size=(12, 3)), rng.normal(5, 1, size=(12, 4))
    expected = [
        [gain(targets, x <= cut) for cut in np.sort(x)[:-1]] for x in X.T
    ]
    found = split_gains(targets, X.argsort(axis=0))
    np.testing.assert_allclose(found.T, expected, atol=1e-12)


@pytest.mark.parametrize("leaf_size", [1, 3, 8])
@pytest.mark.parametrize("seed", range(5))
def test_no_allowed_split_is_better_among_repeated_values(seed, leaf_size):
    rng = np.random.default_rng(seed)
    X = rng.integers(6, size=(25, 4)).astype(float)
    targets = np.eye(3)[rng.integers(3, size=25)]
    split = best_split(X, targets, np.array([3, 1]), leaf_size)
    cuts = [X[:, n] <= value for n in (1, 3) for value in range(6)]
    cuts = [c for c in cuts if leaf_size <= c.sum() <= 25 - leaf_size]
    assert split.feature in (1, 3)
    assert split.gain == pytest.approx(max(gain(targets, c) for c in cuts))
    yes = X[:, split.feature] <= split.threshold
    assert split.gain == pytest.approx(gain(targets, yes))


def test_some_nodes_have_no_split():
    X, mixed, first = np.arange(3.0)[:, None], np.eye(3), np.array([0])
    assert best_split(X, mixed, first) is not NO_SPLIT
    assert best_split(X, np.ones((3, 2)), first).gain == 0
    assert best_split(0 * X, mixed, first) is NO_SPLIT
    assert best_split(X, mixed, first[:0]) is NO_SPLIT
    assert best_split(X, mixed, first, leaf_size=2) is NO_SPLIT


@pytest.mark.parametrize("low", [0.0, 1.0, 1 + 2**-52, -1e-323, 1.7e308])
def test_a_threshold_parts_neighboring_floats(low):
    high = np.nextafter(low, np.inf)
    assert low <= midpoint(low, high) < high
