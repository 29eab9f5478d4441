import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from classifiers import neighbors
from classifiers.datasets import GaussianClusters

CLUSTERS = GaussianClusters(np.eye(3, 5), 1)


@pytest.mark.parametrize("offset", [0, 1e9])
def test_distances_match_scipy_however_far_the_origin_is(offset):
    rng = np.random.default_rng(0)
    X, Z = rng.normal(offset, 1, (30, 4)), rng.normal(offset, 1, (20, 4))
    np.testing.assert_allclose(
        neighbors.squared_distances(X, Z),
        cdist(X, Z, "sqeuclidean"),
        atol=1e-12,
    )


def test_distances_are_never_negative():
    X = np.random.default_rng(0).normal(size=(200, 30))
    assert neighbors.squared_distances(X, X).min() == 0


@pytest.mark.parametrize("k", [1, 2, 7, 100])
def test_votes_match_scikit_learn(k, monkeypatch):
    monkeypatch.setattr(neighbors, "PAIRS", 700)  # blocks of 7 queries
    (X, labels), (queries, _) = CLUSTERS.sample(100, 0), CLUSTERS.sample(50, 1)
    peer = KNeighborsClassifier(k).fit(X, labels)
    np.testing.assert_allclose(
        neighbors.vote_shares(X, labels, queries, k),
        peer.predict_proba(queries),
        atol=1e-15,
    )
    predicted = neighbors.predict(X, labels, queries, k)
    assert np.array_equal(predicted, peer.predict(queries))


@pytest.mark.parametrize("seed", range(5))
def test_votes_ignore_rotation_shift_and_a_common_scale(seed):
    rng = np.random.default_rng(seed)
    X, labels = CLUSTERS.sample(60, rng)
    queries = rng.normal(size=(20, 5))
    rotation = np.linalg.qr(rng.normal(size=(5, 5))).Q
    moved, asked = (3 * rows @ rotation + 7 for rows in (X, queries))
    assert np.array_equal(
        neighbors.vote_shares(X, labels, queries, 5),
        neighbors.vote_shares(moved, labels, asked, 5),
    )


def test_pixels_stored_as_bytes_do_not_wrap_around():
    X, query = np.uint8([[10], [200]]), np.uint8([[0]])
    assert neighbors.squared_distances(query, X).tolist() == [[100, 40_000]]


def test_memory_does_not_grow_with_every_pair(monkeypatch):
    monkeypatch.setattr(neighbors, "PAIRS", 10_000)
    X, labels = CLUSTERS.sample(1000, 0)
    tracemalloc.start()
    neighbors.vote_shares(X, labels, X, 5)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1e6  # All the distances would take 8e6 bytes.


@pytest.mark.parametrize(
    ("queries", "k", "message"),
    [
        ([[0, 0]], 0, "k must be a whole number"),
        ([[0, 0]], 3, "only 2 examples"),
        ([[0]], 1, "1 columns"),
        ([[0, np.nan]], 1, "not a finite"),
    ],
)
def test_bad_input_is_named(queries, k, message):
    with pytest.raises(ValueError, match=message):
        neighbors.vote_shares(np.eye(2), [0, 1], queries, k)
