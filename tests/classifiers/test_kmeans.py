from itertools import product

import numpy as np
import pytest
from sklearn.cluster import KMeans

from classifiers import kmeans
from classifiers.centroid import nearest
from classifiers.datasets import GaussianClusters


@pytest.mark.parametrize("k", [1, 2, 5])
@pytest.mark.parametrize("seed", range(3))
def test_matches_scikit_learn_from_the_same_start(k, seed):
    X, _ = GaussianClusters(3 * np.eye(4, 5), 1).sample(200, seed)
    start = kmeans.plus_plus(X, k, seed)
    means = kmeans.lloyd(start, X)[-1]
    peer = KMeans(k, init=start, tol=0).fit(X)
    np.testing.assert_allclose(means, peer.cluster_centers_, atol=1e-12)
    assert np.array_equal(nearest(means, X), peer.labels_)
    assert kmeans.loss(means, X) == pytest.approx(peer.inertia_ / len(X))


def test_every_step_lowers_the_loss_despite_ties_and_empty_clusters():
    rng = np.random.default_rng(0)
    emptied = 0
    for _ in range(150):
        X = rng.integers(3, size=(rng.integers(1, 20), 2)) / 10
        k = rng.integers(len(np.unique(X, axis=0))) + 1
        start = rng.integers(-3, 6, size=(k, 2)) / 10
        emptied += len(set(nearest(start, X))) < k
        path = kmeans.lloyd(start, X)
        losses = [kmeans.loss(means, X) for means in path]
        assert (np.diff(losses) < 1e-15).all()
        assert np.array_equal(kmeans.step(path[-1], X), path[-1])
        assert len(set(nearest(path[-1], X))) == k
    assert emptied > 50


def test_an_empty_cluster_takes_the_worst_example_that_can_be_spared():
    X = np.array([[0.0], [1.0], [3.0], [50.0]])
    means = np.array([[1.0], [40.0], [900.0]])
    assert kmeans.assign(means, X).tolist() == [0, 0, 2, 1]


def test_the_path_is_cut_at_max_steps_and_the_start_is_left_alone():
    X, start = np.arange(30)[:, None], np.array([[0], [1]])
    assert len(kmeans.lloyd(start, X)) > 3
    path = kmeans.lloyd(start, X, max_steps=1)
    assert [means.tolist() for means in path] == [[[0], [1]], [[0], [15]]]
    assert start.tolist() == [[0], [1]]


def test_plus_plus_draws_in_proportion_to_squared_distance():
    X, rng = np.array([[0.0], [1.0], [3.0]]), np.random.default_rng(0)
    counts = np.zeros((4, 4))
    for _ in range(2000):
        first, second = kmeans.plus_plus(X, 2, rng)[:, 0].astype(int)
        counts[first, second] += 1
    squares = (X - X.T) ** 2
    expected = squares / squares.sum(axis=1, keepdims=True) / 3
    found = counts[np.ix_([0, 1, 3], [0, 1, 3])] / 2000
    np.testing.assert_allclose(found, expected, atol=0.03)


@pytest.mark.parametrize("dtype", [int, np.float32, float])
def test_plus_plus_never_repeats_a_point(dtype):
    X = np.repeat(np.arange(4), 20)[:, None].astype(dtype)
    for seed in range(10):
        assert sorted(kmeans.plus_plus(X, 4, seed)[:, 0]) == [0, 1, 2, 3]


@pytest.mark.parametrize("seed", range(3))
def test_restarts_find_the_best_of_all_groupings(seed):
    X = np.random.default_rng(seed).normal(size=(8, 2))
    sides = [np.array(side) for side in product([False, True], repeat=8)]
    best = min(
        sum(len(part) * part.var(axis=0).sum() for part in (X[s], X[~s]))
        for s in sides[1:-1]
    )
    means = kmeans.fit(X, 2, starts=40, seed=seed)
    assert kmeans.loss(means, X) == pytest.approx(best / 8)
    assert np.array_equal(means, kmeans.fit(X, 2, starts=40, seed=seed))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: kmeans.fit(np.ones((9, 2)), 2), "but X has 1; lower k"),
        (lambda: kmeans.lloyd(np.eye(3), np.eye(3)[:2]), "but X has 2"),
        (lambda: kmeans.step(np.eye(3), np.eye(3)[:2]), "number of examples"),
        (lambda: kmeans.fit(np.eye(3), 0), "k must be"),
        (lambda: kmeans.fit(np.eye(3), 2, starts=0), "starts must be"),
        (lambda: kmeans.lloyd(np.eye(3), np.eye(3), 0), "max_steps must be"),
        (lambda: kmeans.fit([[0.0], [np.nan]], 1), "not a finite"),
        (lambda: kmeans.loss(np.ones((2, 1)), np.eye(3)), "3 columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("function", [kmeans.loss, kmeans.step, kmeans.lloyd])
@pytest.mark.parametrize("means", [[[np.nan], [1]], [0, 1], np.ones((0, 1))])
def test_bad_means_are_named(function, means):
    with pytest.raises(ValueError, match="the means must be"):
        function(means, [[0], [1], [3]])


def test_means_may_be_a_list():
    means, X = [[0], [1]], [[0], [1], [3]]
    assert kmeans.loss(means, X) == pytest.approx(4 / 3)
    assert kmeans.step(means, X).tolist() == [[0], [2]]
