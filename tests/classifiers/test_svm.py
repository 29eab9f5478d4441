from functools import partial

import numpy as np
import pytest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from classifiers import kernels, svm
from classifiers.datasets import spirals, xor

RBF = partial(kernels.rbf, bandwidth=0.5)
SQUARE = partial(kernels.polynomial, degree=2)


@pytest.mark.parametrize(
    ("kernel", "settings", "C", "tolerance"),
    [
        (kernels.linear, {"kernel": "linear"}, 1, 1e-4),
        (SQUARE, {"kernel": "poly", "degree": 2, "coef0": 1}, 0.1, 1e-4),
        (RBF, {"gamma": 2}, 1, 1e-5),
        (RBF, {"gamma": 2}, 100, 1e-3),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_matches_scikit_learn(kernel, settings, C, tolerance, seed):
    """The peer stores its kernel as float32, which limits the agreement."""
    (X, labels), (queries, _) = xor(60, 0.7, seed), xor(40, 0.7, seed + 10)
    model = svm.train(X, labels, kernel, C, tolerance=1e-8)
    peer = SVC(C=C, tol=1e-8, **({"gamma": 1} | settings)).fit(X, labels)
    np.testing.assert_allclose(
        model.scores(queries), peer.decision_function(queries), atol=tolerance
    )
    assert np.array_equal(model.vectors, X[np.sort(peer.support_)])
    assert np.array_equal(model.predict(queries), peer.predict(queries))


def test_one_vs_rest_matches_scikit_learn():
    X, labels = spirals(90, 3, 0.1, seed=0)
    model = svm.train_one_vs_rest(X, labels, RBF, C=1, tolerance=1e-8)
    peer = OneVsRestClassifier(SVC(gamma=2, tol=1e-8)).fit(X, labels)
    np.testing.assert_allclose(
        model.scores(X), peer.decision_function(X), atol=1e-5
    )
    assert np.array_equal(model.predict(X), peer.predict(X))


@pytest.mark.parametrize("seed", range(3))
def test_the_support_vectors_alone_give_the_same_model(seed):
    X, labels = xor(80, 0.5, seed)
    kernel = partial(kernels.rbf, bandwidth=1.5)
    full = svm.train(X, labels, kernel, 1, tolerance=1e-9)
    few = svm.train(full.vectors, np.sign(full.c), kernel, 1, tolerance=1e-9)
    assert len(full.vectors) < 50
    np.testing.assert_allclose(few.scores(X), full.scores(X), atol=1e-6)


def test_before_any_update_the_scores_are_the_biases():
    model = svm.from_coefficients(RBF, np.eye(2), np.zeros((2, 3)), np.ones(3))
    assert np.array_equal(model.scores(np.eye(2)), np.ones((2, 3)))


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="class 1 has no examples"):
        svm.train_one_vs_rest(np.eye(2), [0, 2], RBF, 1)
    with pytest.raises(ValueError, match="label 2 is not a class number"):
        svm.train(np.eye(3), [0, 1, 2], RBF, 1)
    with pytest.raises(ValueError, match="3 columns, but the model takes 2"):
        svm.train(np.eye(2), [0, 1], RBF, 1).scores(np.eye(3))
