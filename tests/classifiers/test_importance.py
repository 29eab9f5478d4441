"""Feature importances, against scikit-learn and a closed form."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from classifiers import forests, trees
from classifiers.importance import impurity_importance, permutation_importance


# With seed 2, several splits tie, and scikit-learn picks one at random.
@pytest.mark.parametrize("seed", [0, 1, 3])
def test_impurity_importance_equals_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(500, 4)).astype(np.float32)
    labels = rng.normal(X @ [2, 1, 0.5, 0]) > 0
    ours = trees.train(X, labels, 2, depth=3, leaf_size=30)
    theirs = DecisionTreeClassifier(max_depth=3, min_samples_leaf=30)
    expected = theirs.fit(X, labels).feature_importances_
    np.testing.assert_allclose(impurity_importance([ours]), expected)


def test_impurity_importance_adds_up_over_trees():
    X, labels = np.array([[0, 5], [1, 5]]), [0, 1]
    first, second = (trees.train(T, labels, 2) for T in (X, X[:, ::-1]))
    assert impurity_importance([first] * 3 + [second]).tolist() == [0.75, 0.25]
    assert not impurity_importance([trees.train(X, labels, 2, depth=0)]).any()


def test_shuffling_the_one_used_column_leaves_chance():
    X = np.random.default_rng(0).normal(size=(4000, 3))
    before = X.copy()
    lost = permutation_importance(
        lambda X: np.outer(X[:, 1], [-1, 1]), X, X[:, 1] > 0, repeats=4
    )
    assert lost.shape == (3, 4) and not lost[[0, 2]].any()
    np.testing.assert_allclose(lost[1], 0.5, atol=0.03)
    assert len(set(lost[1])) > 1 and np.array_equal(X, before)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="number of trees"):
        impurity_importance([])
    with pytest.raises(ValueError, match="repeats must be"):
        permutation_importance(np.abs, np.eye(2), [0, 1], repeats=0)
    with pytest.raises(ValueError, match="for a forest"):
        impurity_importance(forests.train(np.eye(2), [0, 1], 2, trees=1))
    with pytest.raises(ValueError, match="label 2 is not a class number"):
        permutation_importance(np.abs, np.eye(2), [1, 2])
    with pytest.raises(ValueError, match="must return logits"):
        permutation_importance(lambda X: X.argmax(axis=1), np.eye(2), [0, 1])
