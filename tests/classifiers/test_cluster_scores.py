from itertools import permutations

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from classifiers.cluster_scores import adjusted_rand_index, silhouettes


def test_the_index_matches_scikit_learn_even_on_tiny_groupings():
    rng = np.random.default_rng(0)
    for size in [1, 2, 3, 5, 40] * 20:
        first, second = rng.integers(
            rng.integers(1, 5, (2, 1)), size=(2, size)
        )
        assert adjusted_rand_index(first, second) == pytest.approx(
            adjusted_rand_score(first, second), abs=1e-12
        )


def test_the_index_ignores_names_and_averages_zero_over_shuffles():
    labels = np.array([0, 0, 0, 1, 2])
    assert adjusted_rand_index(7 - labels, labels) == 1
    shuffles = permutations([0, 0, 1, 1, 1])
    scores = [adjusted_rand_index(shuffle, labels) for shuffle in shuffles]
    assert np.mean(scores) == pytest.approx(0, abs=1e-12)


def test_pair_counts_beyond_32_bits():
    rows = np.arange(100_000, dtype=np.int32)
    first, second = rows // 70_000, rows // 60_000
    assert adjusted_rand_index(first, second) == pytest.approx(
        adjusted_rand_score(first, second)
    )


def test_silhouettes_match_scikit_learn_with_copies_and_lone_examples():
    rng = np.random.default_rng(0)
    for _ in range(40):
        X = rng.integers(rng.integers(1, 5), size=(9, 2)).astype(float)
        clusters = 3 * np.r_[0, 1, rng.integers(4, size=7)]
        np.testing.assert_allclose(
            silhouettes(X, clusters),
            silhouette_samples(X, clusters),
            atol=1e-12,
        )


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="number of clusters"):
        silhouettes(np.eye(3), [1, 1, 1])
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        silhouettes(np.eye(3), [0, 1])
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        adjusted_rand_index([0, 1], [0, 1, 1])
