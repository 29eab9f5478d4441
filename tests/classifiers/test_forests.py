"""Random forests, against scikit-learn's and by their properties."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

from classifiers import forests, trees
from classifiers.datasets import xor

X, LABELS = xor(100, 0.7, seed=1)


@pytest.fixture(scope="module")
def forest():
    return forests.train(X, LABELS, 2, trees=150)


def test_probabilities_are_close_to_scikit_learns(forest):
    new, _ = xor(1000, 0.7, seed=2)
    theirs = RandomForestClassifier(150, random_state=0, oob_score=True)
    expected = theirs.fit(X, LABELS).predict_proba(new)
    # Two means of 150 random votes differ by 0.046 on average at worst.
    assert np.abs(forests.probabilities(forest, new) - expected).mean() < 0.046
    ours = forests.out_of_bag_accuracy(forest, X, LABELS)
    assert ours == pytest.approx(theirs.oob_score_, abs=0.05)


def test_a_sample_leaves_out_the_expected_share_of_rows(forest):
    share = np.mean([len(rows) for _, rows in forest]) / 100
    assert share == pytest.approx(0.99**100, abs=0.01)
    for tree, rows in forest:
        right = trees.probabilities(tree, X).argmax(axis=1) == LABELS
        assert np.delete(right, rows).all()


@pytest.mark.parametrize("size", [1, 3, 10])
def test_out_of_bag_accuracy_row_by_row(forest, size):
    right = []
    for i in range(len(X)):
        if unseen := [each for each in forest[:size] if i in each.out_of_bag]:
            y = forests.probabilities(unseen, X[[i]])
            right.append(y.argmax() == LABELS[i])
    found = forests.out_of_bag_accuracy(forest[:size], X, LABELS)
    assert found == pytest.approx(np.mean(right))


def test_growing_one_by_one_gives_the_same_forest(forest):
    growing = forests.one_by_one(X, LABELS, 2)
    for member in forest[:3]:
        assert np.array_equal(next(growing).tree.value, member.tree.value)


def test_splits_try_random_columns_that_vary():
    table = np.column_stack([LABELS, X, 0 * LABELS])
    for features, roots in [(4, {0}), (1, {0, 1, 2})]:
        stumps = forests.train(table, LABELS, 2, 30, 1, features=features)
        assert {tree.feature[0] for tree, _ in stumps} == roots


def test_bad_input_is_named(forest):
    with pytest.raises(ValueError, match="features is 3, but X has 2"):
        forests.one_by_one(X, LABELS, 2, features=3)
    with pytest.raises(ValueError, match="features must be"):
        forests.one_by_one(X, LABELS, 2, features=0)
    with pytest.raises(ValueError, match="trees must be"):
        forests.train(X, LABELS, 2, trees=0)
    with pytest.raises(ValueError, match="number of trees"):
        forests.probabilities([], X)
    with pytest.raises(ValueError, match="pass its training set"):
        forests.out_of_bag_accuracy(forest, X[:50], LABELS[:50])
    seen_all = forest[0]._replace(out_of_bag=np.arange(0))
    with pytest.raises(ValueError, match="no row is out of bag"):
        forests.out_of_bag_accuracy([seen_all], X, LABELS)
