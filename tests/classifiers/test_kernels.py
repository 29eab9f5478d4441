import numpy as np
import pytest
from sklearn.metrics import pairwise

from classifiers import kernels


@pytest.mark.parametrize("seed", range(3))
def test_kernels_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X, Z = rng.normal(size=(9, 4)), rng.normal(size=(6, 4))
    for ours, theirs in [
        (kernels.linear(X, Z), pairwise.linear_kernel(X, Z)),
        (kernels.polynomial(X, Z, 3), pairwise.polynomial_kernel(X, Z, 3, 1)),
        (kernels.rbf(X, Z, 2.0), pairwise.rbf_kernel(X, Z, gamma=1 / 8)),
    ]:
        np.testing.assert_allclose(ours, theirs, atol=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_gram_matrices_have_no_negative_eigenvalue(seed):
    X = np.random.default_rng(seed).normal(size=(30, 2))
    for K in [kernels.polynomial(X, X, 3), kernels.rbf(X, X, 0.7)]:
        np.testing.assert_allclose(K, K.T, atol=1e-12)
        assert np.linalg.eigvalsh(K).min() > -1e-9


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_integer_pixels_do_not_overflow(dtype):
    X = np.full((1, 64), 16, dtype)
    assert kernels.linear(X, X) == 2**14
    expected = float((1 + 2**14) ** 5)
    np.testing.assert_allclose(kernels.polynomial(X, X, 5), expected)


def test_bad_settings_are_named():
    with pytest.raises(ValueError, match="bandwidth must be a positive"):
        kernels.rbf(np.eye(2), np.eye(2), 0)
    with pytest.raises(ValueError, match="degree must be a whole"):
        kernels.polynomial(np.eye(2), np.eye(2), 1.5)
