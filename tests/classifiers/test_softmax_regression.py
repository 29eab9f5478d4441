import math

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from classifiers import softmax_regression
from classifiers.datasets import GaussianClusters

CLUSTERS = GaussianClusters([(1, 0), (0, 1), (-1, 0)], 1, [0.5, 0.3, 0.2])
X, LABELS = CLUSTERS.sample(90, seed=0)


@pytest.mark.parametrize(("M", "N"), [(2, 1), (3, 3), (4, 2), (3, 5)])
def test_gradient_matches_finite_differences(M, N):
    rng = np.random.default_rng(M * N)
    X, theta = rng.normal(size=(9, N)), rng.normal(size=M * N + M)
    labels = np.arange(9) % M

    def unpack(theta):
        return theta[:-M].reshape(M, N), theta[-M:]

    def loss(theta):
        W, b = unpack(theta)
        return log_loss(labels, [softmax(W @ x + b) for x in X])

    dW, db = softmax_regression.gradient(*unpack(theta), X, labels)
    numerical = unpack(approx_fprime(theta, loss))
    np.testing.assert_allclose(dW, numerical[0], atol=1e-6)
    np.testing.assert_allclose(db, numerical[1], atol=1e-6)


def test_training_ends_where_scikit_learn_does():
    W, b, history = softmax_regression.train(X, LABELS, 3, rate=1, epochs=800)
    oracle = LogisticRegression(C=1e12, tol=1e-10).fit(X, LABELS)
    np.testing.assert_allclose(W, oracle.coef_, atol=1e-5)
    np.testing.assert_allclose(b, oracle.intercept_, atol=1e-5)
    assert history["accuracy"][-1] == oracle.score(X, LABELS)


def test_a_class_without_examples_keeps_its_row():
    W, b, history = softmax_regression.train(X, LABELS, 4, rate=1, epochs=25)
    assert W.shape == (4, 2) and b.argmin() == 3
    assert history.epochs == [0, 10, 20, 25]
    assert history["loss"][0] == pytest.approx(math.log(4))


@pytest.mark.parametrize("lead", [20.0, 40.0, 1000.0])
@pytest.mark.parametrize("label", [0, 1])
def test_a_sure_model_has_a_finite_loss_and_gradient(lead, label):
    W, labels = np.array([[lead], [0], [0]]), np.array([label])
    loss = softmax_regression.scores(W.T, labels)["loss"]
    _, db = softmax_regression.gradient(
        W, np.zeros(3), np.ones((1, 1)), labels
    )
    assert loss == pytest.approx(label * lead, abs=1e-8)
    assert db == pytest.approx([label, -label, 0], abs=1e-8)
