import numpy as np
import pytest
from sklearn import decomposition

from classifiers.pca import PCA, covariance


def tilted(B, N, seed):
    rng = np.random.default_rng(seed)
    return 5 + rng.normal(size=(B, N)) @ rng.normal(size=(N, N))


@pytest.mark.parametrize(("B", "N", "d"), [(50, 6, 3), (5, 9, 4), (8, 1, 1)])
def test_matches_scikit_learn(B, N, d):
    X, new = tilted(B, N, 0), tilted(4, N, 1)
    ours, peer = PCA.fit(X, d), decomposition.PCA(d, svd_solver="full").fit(X)
    H = ours.project(new)
    for mine, theirs in [
        (ours.W, peer.components_),
        (ours.variances * B / (B - 1), peer.explained_variance_),
        (H, peer.transform(new)),
        (ours.reconstruct(H), peer.inverse_transform(H)),
    ]:
        np.testing.assert_allclose(mine, theirs, atol=1e-10)


@pytest.mark.parametrize("seed", range(5))
def test_the_components_diagonalize_the_covariance(seed):
    X = tilted(30, 5, seed)
    np.testing.assert_allclose(covariance(X), np.cov(X.T, bias=True))
    pca = PCA.fit(X, 5)
    H = pca.project(X)
    np.testing.assert_allclose(
        covariance(H), np.diag(pca.variances), atol=1e-10
    )
    np.testing.assert_allclose(pca.reconstruct(H), X)


@pytest.mark.parametrize("seed", range(5))
def test_the_error_is_the_discarded_variance_and_no_plane_has_less(seed):
    X, rng = tilted(30, 5, seed), np.random.default_rng(seed)
    pca = PCA.fit(X, 2)

    def error(model):
        return np.sum((X - model.reconstruct(model.project(X))) ** 2) / 30

    discarded = np.linalg.eigvalsh(covariance(X))[:3].sum()
    assert error(pca) == pytest.approx(discarded)
    for scale in [0.01, 1] * 10:
        W = np.linalg.qr(rng.normal(pca.W, scale).T)[0].T
        assert error(PCA(pca.mean, W, pca.variances)) > discarded


def test_equal_examples_have_no_variance_and_are_reconstructed():
    X = np.full((4, 3), 7)
    pca = PCA.fit(X, 2)
    assert not pca.variances.any()
    assert np.array_equal(pca.reconstruct(pca.project(X)), X)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: PCA.fit(np.eye(3, 5), 4), "at most 3 components"),
        (lambda: PCA.fit(np.eye(3), 0.9), "d must be a whole number"),
        (lambda: PCA.fit([[np.inf]], 1), "not a finite"),
        (lambda: PCA.fit(np.eye(3), 2).project(np.eye(1)), "takes 3"),
        (lambda: PCA.fit(np.eye(3), 2).reconstruct(np.eye(3)), "takes 2"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
