"""Decision trees, against scikit-learn's and by their properties."""

import sys

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from classifiers import trees
from classifiers.datasets import spirals, xor


def rounded(X):
    """The values that scikit-learn sees, since it works in float32."""
    return X.astype(np.float32).astype(float)


@pytest.mark.parametrize(("depth", "leaf_size"), [(1, 1), (3, 1), (4, 25)])
@pytest.mark.parametrize("seed", range(4))
def test_a_shallow_tree_equals_scikit_learns(seed, depth, leaf_size):
    X, labels = spirals(600, 3, 0.15, seed)
    X, new = rounded(X), rounded(spirals(300, 3, 0.15, 99)[0])
    ours = trees.train(X, labels, 3, depth, leaf_size)
    theirs = DecisionTreeClassifier(
        max_depth=depth, min_samples_leaf=leaf_size, random_state=0
    ).fit(X, labels)
    np.testing.assert_allclose(
        trees.probabilities(ours, new), theirs.predict_proba(new), atol=1e-12
    )
    assert len(ours.size) == theirs.tree_.node_count


@pytest.mark.parametrize("seed", range(4))
def test_a_regression_tree_equals_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    X, new = rounded(rng.normal(size=(2, 300, 4)))
    targets = rng.normal(X[:, :3] ** 2)
    ours = trees.grow(X, targets, depth=5, leaf_size=10)
    theirs = DecisionTreeRegressor(max_depth=5, min_samples_leaf=10)
    expected = theirs.fit(X, targets).predict(new)
    np.testing.assert_allclose(trees.leaf_values(ours, new), expected)


@pytest.mark.parametrize("seed", range(4))
def test_a_full_tree_memorizes_whatever_the_features_scale(seed):
    X, labels = xor(80, 0.8, seed)
    tree = trees.train(X, labels, 2)
    assert (trees.probabilities(tree, X) == np.eye(2)[labels]).all()
    stretched = trees.train(np.exp(3 * X), labels, 2)
    assert np.array_equal(stretched.feature, tree.feature)
    assert np.array_equal(stretched.size, tree.size)


def test_a_split_with_no_gain_is_taken():
    X, labels = xor(4, 0, seed=0)
    tree = trees.train(X, labels, 2)
    assert tree.gain[0] == 0
    assert (trees.probabilities(tree, X).argmax(axis=1) == labels).all()


def test_rows_that_cannot_be_parted_share_a_leaf():
    tree = trees.train(np.ones((4, 2)), [0, 2, 2, 2], 3)
    assert trees.probabilities(tree, [[5, 5]]).tolist() == [[0.25, 0, 0.75]]


def test_a_pure_node_is_a_leaf():
    tree = trees.train(np.arange(6.0)[:, None], [0, 0, 0, 0, 1, 1], 2)
    assert tree.size.tolist() == [6, 4, 2]


def test_a_value_on_the_threshold_goes_left():
    tree = trees.train([[0], [2]], [0, 1], 2)
    assert trees.probabilities(tree, [[1]]).tolist() == [[1, 0]]


def test_a_tree_may_be_deeper_than_the_recursion_limit():
    size = sys.getrecursionlimit() + 100
    X, labels = np.arange(size)[:, None], np.arange(size) % 2
    tree = trees.train(X, labels, 2)
    assert len(set(tree.size)) == size  # Each split parts off one row.
    assert (trees.probabilities(tree, X).argmax(axis=1) == labels).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"depth": -1}, "depth must be"),
        ({"depth": 2.5}, "depth must be"),
        ({"leaf_size": 0}, "leaf_size must be"),
        ({"classes": 1}, "classes must be"),
        ({"labels": [0, 2]}, "not a class number"),
        ({"X": [[0], [np.nan]]}, "not a finite"),
    ],
)
def test_bad_input_is_named(change, message):
    task = {"X": [[0], [1]], "labels": [0, 1], "classes": 2}
    with pytest.raises(ValueError, match=message):
        trees.train(**task | change)


def test_new_rows_need_the_training_columns():
    with pytest.raises(ValueError, match="2 columns, but the model takes 1"):
        trees.probabilities(trees.train([[0], [1]], [0, 1], 2), [[0, 1]])
