"""Bagging and random forests (chapter 18)."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from classifiers.arrays import Array, Integers, Seed
from classifiers.input_checks import check_count, check_labels
from classifiers.trees import (
    Tree,
    check_ensemble,
    check_task,
    grow,
    leaf_values,
)


class BaggedTree(NamedTuple):
    """A tree, and the training rows that its bootstrap sample left out."""

    tree: Tree
    out_of_bag: Integers


#: A forest is a list, so its first few trees are a forest too.
Forest = list[BaggedTree]


def bag(
    X: Array,
    targets: Array,
    depth: int | None,
    leaf_size: int,
    features: int,
    rng: np.random.Generator,
) -> Iterator[BaggedTree]:
    """Yield trees without end, each grown on a new bootstrap sample."""
    B = len(X)
    while True:
        rows = rng.integers(B, size=B)
        tree = grow(X[rows], targets[rows], depth, leaf_size, features, rng)
        yield BaggedTree(tree, np.setdiff1d(np.arange(B), rows))


def one_by_one(
    X: Array,
    labels: Integers,
    classes: int,
    depth: int | None = None,
    leaf_size: int = 1,
    features: int | None = None,
    seed: Seed = 0,
) -> Iterator[BaggedTree]:
    """Check the input, and return an iterator that grows a tree per `next`.

    Each split tries `features` random columns: by default the square root of
    N, rounded down. With all N, this is plain bagging.
    """
    X, targets = check_task(X, labels, classes, depth, leaf_size)
    N = X.shape[1]
    features = math.isqrt(N) if features is None else features
    check_count("features", features)
    if features > N:
        raise ValueError(f"features is {features}, but X has {N} columns")
    rng = np.random.default_rng(seed)
    return bag(X, targets, depth, leaf_size, features, rng)


def train(
    X: Array,
    labels: Integers,
    classes: int,
    trees: int = 100,
    depth: int | None = None,
    leaf_size: int = 1,
    features: int | None = None,
    seed: Seed = 0,
) -> Forest:
    """A random forest: the first `trees` results of `one_by_one`."""
    check_count("trees", trees)
    grown = one_by_one(X, labels, classes, depth, leaf_size, features, seed)
    return list(islice(grown, trees))


def probabilities(forest: Forest, X: Array) -> Array:
    """The mean (B, M) of the trees' probabilities for X (B, N)."""
    trees = [member.tree for member in forest]
    X = check_ensemble(trees, X)
    return np.divide(sum(leaf_values(tree, X) for tree in trees), len(trees))


def out_of_bag_accuracy(forest: Forest, X: Array, labels: Integers) -> float:
    """Score each training row with the trees that were not grown on it."""
    X, labels = check_training_set(forest, X, labels)
    totals = np.zeros((len(X), forest[0].tree.value.shape[1]))
    for tree, rows in forest:
        totals[rows] += leaf_values(tree, X[rows])
    scored = totals.any(axis=1)  # A row may be in every tree's sample.
    return float(np.mean(totals[scored].argmax(axis=1) == labels[scored]))


def check_training_set(
    forest: Forest, X: Array, labels: Integers
) -> tuple[Array, Integers]:
    """Refuse data of another size than the forest's training set."""
    X = check_ensemble([member.tree for member in forest], X)
    first = forest[0].tree
    if len(X) != first.size[0]:
        raise ValueError(
            f"X has {len(X)} rows, but the forest was grown on "
            f"{first.size[0]}; pass its training set, in the same order"
        )
    if not any(len(member.out_of_bag) for member in forest):
        raise ValueError("no row is out of bag; grow more trees")
    return X, check_labels(labels, len(X), classes=first.value.shape[1])
