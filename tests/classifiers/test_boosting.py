"""Gradient boosting, against finite differences and scikit-learn."""

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.tree import DecisionTreeRegressor

from classifiers import boosting
from classifiers.datasets import spirals
from classifiers.losses import cross_entropy


def test_with_a_leaf_for_each_row_a_round_is_a_gradient_step():
    X, labels = spirals(12, 3, 0.2, seed=0)
    model = boosting.train(X, labels, 3, rounds=3, rate=0.7, depth=None)
    Z = boosting.logits(model[:2], X)
    gradient = np.zeros_like(Z)
    for index in np.ndindex(Z.shape):
        h = np.zeros_like(Z)
        h[index] = 1e-6
        rise = cross_entropy(Z + h, labels) - cross_entropy(Z - h, labels)
        gradient[index] = len(X) * rise / 2e-6
    stepped = boosting.logits(model, X)
    np.testing.assert_allclose(stepped, Z - 0.7 * gradient, atol=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_rounds_equal_those_made_of_scikit_learns_trees(seed):
    X, labels = spirals(300, 3, 0.15, seed)
    X, Z = X.astype(np.float32), np.zeros((300, 3))
    for _ in range(15):
        errors = np.eye(3)[labels] - softmax(Z, axis=1)
        tree = DecisionTreeRegressor(max_depth=2, min_samples_leaf=20)
        Z += 0.5 * tree.fit(X, errors).predict(X)
    model = boosting.train(X, labels, 3, 15, rate=0.5, depth=2, leaf_size=20)
    np.testing.assert_allclose(boosting.logits(model, X), Z, atol=1e-10)


def test_accuracy_is_level_with_scikit_learns():
    X, labels = spirals(500, 2, 0.15, seed=0)
    new, truth = spirals(3000, 2, 0.15, seed=1)
    Z = boosting.logits(boosting.train(X, labels, 2), new)
    theirs = GradientBoostingClassifier(random_state=0).fit(X, labels)
    ours = np.mean(Z.argmax(axis=1) == truth)
    assert ours == pytest.approx(theirs.score(new, truth), abs=0.02)


@pytest.mark.parametrize("seed", range(5))
def test_below_a_rate_of_4_no_round_raises_the_training_loss(seed):
    X, labels = spirals(60, 2 + seed, 0.4, seed)
    rounds = boosting.one_by_one(X, labels, 2 + seed, rate=3.9, depth=2)
    steps = [boosting.logits([next(rounds)], X) for _ in range(20)]
    losses = [cross_entropy(Z, labels) for Z in np.cumsum(steps, axis=0)]
    assert (np.diff([np.log(2 + seed), *losses]) < 0).all()


@pytest.mark.parametrize(("rows", "least"), [(8, 1), (100, 5), (900, 20)])
def test_the_default_leaf_size_grows_with_the_data_up_to_20(rows, least):
    X, labels = spirals(rows, 2, 0.4, seed=0)
    model = boosting.train(X, labels, 2, rounds=5, depth=None)
    assert min(tree.size.min() for tree in model) == least


def test_bad_input_is_named():
    X, labels = spirals(20, 2, 0.1, seed=0)
    with pytest.raises(ValueError, match="rate must be"):
        boosting.one_by_one(X, labels, 2, rate=0)
    with pytest.raises(ValueError, match="leaf_size must be"):
        boosting.train(X, labels, 2, leaf_size=0)
    with pytest.raises(ValueError, match="rounds must be"):
        boosting.train(X, labels, 2, rounds=0)
    with pytest.raises(ValueError, match="1 columns, but the model takes 2"):
        boosting.logits(boosting.train(X, labels, 2, rounds=1), X[:, :1])
