"""Two measures of how much a model relies on each feature (chapter 18)."""

from collections.abc import Callable

import numpy as np

from classifiers.arrays import Array, Integers, Seed
from classifiers.input_checks import check_count, check_features, check_labels
from classifiers.metrics import accuracy
from classifiers.trees import Tree


def impurity_importance(trees: list[Tree]) -> Array:
    """Each feature's share (N,) of the impurity that the splits removed."""
    check_trees(trees)
    totals = np.zeros(trees[0].columns)
    for tree in trees:
        splits = tree.feature >= 0
        removed = tree.size[splits] * tree.gain[splits]
        np.add.at(totals, tree.feature[splits], removed)
    return totals / totals.sum() if totals.any() else totals


def permutation_importance(
    model: Callable[[Array], Array],
    X: Array,
    labels: Integers,
    repeats: int = 5,
    seed: Seed = 0,
) -> Array:
    """The accuracy lost (N, repeats) when each column of X is shuffled.

    `model` returns logits or probabilities (B, M) for rows (B, N).
    """
    check_count("repeats", repeats)
    X, labels = check_scoring(model, X, labels)
    rng = np.random.default_rng(seed)
    scores, shuffled = np.zeros((X.shape[1], repeats)), X.copy()
    for n, repeat in np.ndindex(scores.shape):
        shuffled[:, n] = rng.permutation(X[:, n])
        scores[n, repeat] = accuracy(model(shuffled).argmax(axis=1), labels)
        shuffled[:, n] = X[:, n]
    return accuracy(model(X).argmax(axis=1), labels) - scores


def check_trees(trees: list[Tree]) -> None:
    """Refuse anything but a list of at least one tree."""
    check_count("the number of trees", len(trees))
    if not all(isinstance(tree, Tree) for tree in trees):
        raise ValueError(
            "trees must be a list of Tree: pass [tree] for one tree, and "
            "[tree for tree, _ in forest] for a forest"
        )


def check_scoring(
    model: Callable[[Array], Array], X: Array, labels: Integers
) -> tuple[Array, Integers]:
    """X and its labels, if the model gives a score to each of the classes."""
    X = check_features(X)
    shape = np.shape(model(X[:1]))
    if len(shape) != 2:
        raise ValueError(
            "model must return logits or probabilities, shape (B, M), but "
            f"for one row it returned the shape {shape}"
        )
    return X, check_labels(labels, len(X), classes=shape[1])
