"""Naive Bayes, against fractions and against scikit-learn to 1e-12."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array, csr_matrix, lil_array
from sklearn.naive_bayes import MultinomialNB

from classifiers.activations import softmax
from classifiers.naive_bayes import fit_naive_bayes


def test_a_case_by_hand():
    W, b = fit_naive_bayes([[2, 0], [1, 0], [1, 2]], [0, 0, 1], 2)
    assert_allclose(np.exp(W), [[4 / 5, 1 / 5], [2 / 5, 3 / 5]])
    assert_allclose(np.exp(b), [2 / 3, 1 / 3])


@pytest.mark.parametrize("kind", [np.array, csr_array, csr_matrix, lil_array])
@pytest.mark.parametrize("seed", range(4))
def test_it_matches_scikit_learn(kind, seed):
    rng = np.random.default_rng(seed)
    X, M = kind(rng.poisson(0.4, (30, 12))), 2 + seed
    labels, smoothing = rng.permutation(30) % M, 10 ** rng.uniform(-3, 1)
    W, b = fit_naive_bayes(X, labels, M, smoothing)
    theirs = MultinomialNB(alpha=smoothing).fit(X, labels)
    assert_allclose(W, theirs.feature_log_prob_, atol=1e-12, rtol=0)
    Y = softmax(X @ W.T + b)
    assert_allclose(Y, theirs.predict_proba(X), atol=1e-12, rtol=0)


@pytest.mark.parametrize(
    ("X", "labels", "smoothing", "message"),
    [
        (csr_array([[1], [-2]]), [0, 1], 1, "holds -2"),
        ([[1], [np.nan]], [0, 1], 1, "holds nan"),
        (["some", "text"], [0, 1], 1, "must hold numbers"),
        ([[], []], [0, 1], 1, "a column for each token"),
        ([[1], [2]], [0, 0], 1, "class 1 has no examples"),
        ([[1], [2]], [0, 1, 1], 1, "one for each example"),
        ([[1], [2]], [0, 1], 0, "smoothing"),
    ],
)
def test_bad_input_is_named(X, labels, smoothing, message):
    with pytest.raises(ValueError, match=message):
        fit_naive_bayes(X, labels, 2, smoothing)
