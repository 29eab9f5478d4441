import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from classifiers.input_scaling import fit_scale, fold_layer
from classifiers.lazy_rows import LazyRows


@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_weighted_statistics_match_scikit_learn(unit):
    rng = np.random.default_rng(0)
    X, weights = rng.normal(5, 3, (3000, 50)), rng.integers(3, size=3000)
    weights[:1500] = 0  # A whole chunk does not count.
    peer = StandardScaler().fit(X, sample_weight=weights)
    scale = fit_scale(LazyRows(X * unit), weights)
    np.testing.assert_allclose(scale.mean, peer.mean_ * unit)
    np.testing.assert_allclose(scale.spread, peer.scale_ * unit)


def test_rare_values_are_not_magnified():
    rare = np.eye(1000)[0]
    X = np.c_[rare, 1 - rare, 500 * rare + 7, rare - rare[::-1]]
    scaled = fit_scale(LazyRows(X))(X)
    np.testing.assert_allclose(np.abs(scaled).max(axis=0), 1, atol=0.001)


def test_constant_columns_are_ignored():
    X = np.array([[0, 1e12, 0.3, 1], [0, 1e12, 0.1 + 0.2, 5]])
    W, b = fold_layer(np.ones((1, 4)), np.zeros(1), fit_scale(LazyRows(X)))
    assert W.tolist() == [[0, 0, 0, 0.5]] and b.tolist() == [-1.5]
