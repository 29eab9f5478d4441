import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from classifiers import datasets
from classifiers.datasets import GaussianClusters
from classifiers.penguins import load_penguins


@pytest.mark.parametrize(
    ("centers", "spread", "truth"),
    [
        ([(-0.5, 0.5), (0.5, -0.5)], 0.4, norm.cdf(2**0.5 / 0.8)),
        ([(3, 3), (6, 0)], 1, norm.cdf(18**0.5 / 2)),
        ([(3, 3), (7, 7), (3, 7), (7, 3)], 1, norm.cdf(2) ** 2),
    ],
)
def test_bayes_accuracy_has_its_closed_form(centers, spread, truth):
    found = GaussianClusters(centers, spread).bayes_accuracy()
    assert found == pytest.approx(truth, abs=1e-3)


def test_posterior_is_bayes_rule():
    rng = np.random.default_rng(0)
    centers, X = rng.normal(size=(3, 4)), rng.normal(size=(20, 4))
    priors = np.array([0.7, 0.2, 0.1])
    densities = [multivariate_normal(c, 1.5**2).pdf(X) for c in centers]
    joint = np.transpose(densities) * priors
    clusters = GaussianClusters(centers, 1.5, priors)
    np.testing.assert_allclose(
        clusters.posterior(X), joint / joint.sum(1, keepdims=True)
    )
    np.testing.assert_allclose(clusters.posterior(X * 1e6).sum(1), 1)


def test_samples_have_the_stated_moments_and_priors():
    clusters = GaussianClusters([(0, 5), (3, -1)], 2, [0.8, 0.2])
    X, labels = clusters.sample(50_000, seed=0)
    assert list(np.bincount(labels)) == [40_000, 10_000]
    assert 0.1 < labels[:200].mean() < 0.3
    for m in range(2):
        own = X[labels == m]
        np.testing.assert_allclose(own.mean(0), clusters.centers[m], atol=0.1)
        np.testing.assert_allclose(own.std(0), 2, atol=0.1)


def test_any_size_is_dealt_evenly():
    for classes in range(2, 8):
        for size in range(1, 40):
            _, labels = GaussianClusters(np.eye(classes), 1).sample(size, 0)
            assert len(labels) == size
            assert np.ptp(np.bincount(labels, minlength=classes)) <= 1


def test_shapes_without_noise():
    X, labels = datasets.xor(40, 0, seed=0)
    assert np.array_equal(labels, X.prod(axis=1) < 0)
    X, labels = datasets.circles(40, 4, 0, seed=0)
    np.testing.assert_allclose(np.hypot(*X.T), (labels + 1) / 4)
    X, labels = datasets.spirals(40, 4, 0, seed=0)
    z = X @ [1, 1j]
    unwound = z / abs(z) * np.exp(-2j * np.pi * abs(z))
    np.testing.assert_allclose(unwound, 1j**labels, atol=1e-12)


def test_split_keeps_rows_with_labels_and_class_proportions():
    labels = np.repeat([0, 1], [80, 20])
    X = np.arange(100)[:, None]
    parts = datasets.split(X, labels, 0.25, seed=0)
    assert sorted(np.concatenate([X[:, 0] for X, _ in parts])) == [*range(100)]
    assert all(np.array_equal(X[:, 0] >= 80, part) for X, part in parts)
    assert list(np.bincount(parts[1][1])) == [20, 5]
    with pytest.raises(ValueError, match="empty"):
        datasets.split(X, labels, 0.001, seed=0)


@pytest.mark.parametrize("priors", [[1, 0], [0.5, 0.6], [1]])
def test_bad_priors(priors):
    with pytest.raises(ValueError, match="2 positive numbers"):
        GaussianClusters(np.eye(2), 1, priors)


def test_normal_cdf():
    for z in (-8, -1, 0, 2):
        assert datasets.normal_cdf(z) == pytest.approx(norm.cdf(z), 1e-9, 0)


def test_penguins_with_gaps_are_left_out():
    X, labels = load_penguins()
    assert list(np.bincount(labels)) == [151, 68, 123]
    assert list(X[0]) == [39.1, 181]
