import numpy as np
from sklearn.preprocessing import StandardScaler

from classifiers.scaling import Standardizer


def test_new_data_gets_the_training_statistics():
    rng = np.random.default_rng(0)
    X, new = rng.normal(5, 3, (30, 3)), rng.normal(-2, 1, (5, 3))
    X[:, 1] = 0.1  # Rounding makes its standard deviation not quite zero.
    expected = StandardScaler().fit(X).transform(new)
    np.testing.assert_allclose(Standardizer.fit(X)(new), expected)


def test_float32_stays_float32_and_accurate():
    X = np.random.default_rng(0).normal(1000, 1, (200_000, 2))
    X = X.astype(np.float32)
    scaled = Standardizer.fit(X)(X)
    assert scaled.dtype == np.float32
    np.testing.assert_allclose(scaled.mean(0, dtype=float), 0, atol=1e-3)
