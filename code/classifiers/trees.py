"""Decision trees: growing one, and predicting with it (chapter 18)."""

from collections import deque
from typing import NamedTuple

import numpy as np

from classifiers.arrays import Array, Integers, Seed
from classifiers.input_checks import check_count, check_dataset, check_features
from classifiers.splits import NO_SPLIT, best_split


class Tree(NamedTuple):
    """A tree as arrays with one entry for each node. Node 0 is the root."""

    feature: Integers  # which feature the node tests, or -1 at a leaf
    threshold: Array
    gain: Array
    left: Integers  # the left child's number; the right child is the next
    size: Integers  # how many training examples reach the node
    value: Array  # their mean target, so the shape is (nodes, M)
    columns: int  # N, the number of features


def grow(
    X: Array,
    targets: Array,
    depth: int | None = None,
    leaf_size: int = 1,
    features: int | None = None,
    seed: Seed = 0,
) -> Tree:
    """Fit a tree to X (B, N) and targets (B, M), one level at a time."""
    rng = np.random.default_rng(seed)
    nodes: list[tuple] = []
    waiting = deque([(X, targets, 0)])
    while waiting:
        here, wanted, level = waiting.popleft()
        split = NO_SPLIT
        if level != depth and (wanted != wanted[0]).any():
            varying = np.flatnonzero((here != here[0]).any(axis=0))
            tried = rng.permutation(varying)[:features]  # None takes all.
            split = best_split(here, wanted, tried, leaf_size)
        left = len(nodes) + len(waiting) + 1
        S = len(here)
        nodes.append((*split, left, S, wanted.sum(axis=0) / S))
        if split is not NO_SPLIT:
            yes = here[:, split.feature] <= split.threshold
            for side in yes, ~yes:
                child = here.compress(side, 0), wanted.compress(side, 0)
                waiting.append((*child, level + 1))
    return Tree._make([*map(np.array, zip(*nodes, strict=True)), X.shape[1]])


def leaf_values(tree: Tree, X: Array) -> Array:
    """The value (B, M) of the leaf that each row of X (B, N) reaches."""
    node = np.zeros(len(X), dtype=int)  # Every row starts at the root.
    while len(rows := np.flatnonzero(tree.feature[node] >= 0)):
        at = node[rows]
        goes_right = X[rows, tree.feature[at]] > tree.threshold[at]
        node[rows] = tree.left[at] + goes_right
    return tree.value[node]


def train(
    X: Array,
    labels: Integers,
    classes: int,
    depth: int | None = None,
    leaf_size: int = 1,
    seed: Seed = 0,
) -> Tree:
    """Check the input, and grow a tree on one-hot labels.

    The tree has at most `depth` levels of splits, and at least `leaf_size`
    examples in every leaf below the root. The seed breaks ties.
    """
    X, targets = check_task(X, labels, classes, depth, leaf_size)
    return grow(X, targets, depth, leaf_size, seed=seed)


def probabilities(tree: Tree, X: Array) -> Array:
    """Check X (B, N), and return its leaves' class fractions (B, M)."""
    return leaf_values(tree, check_features(X, tree.columns))


def check_task(
    X: Array, labels: Integers, classes: int, depth: int | None, leaf_size: int
) -> tuple[Array, Array]:
    """X as float64 and the labels as one-hot rows, if all is in order."""
    check_count("classes", classes, least=2)
    if depth is not None:
        check_count("depth", depth, least=0)
    check_count("leaf_size", leaf_size)
    X, labels = check_dataset(X, labels, classes, dtype=np.float64)
    return X, np.equal.outer(labels, np.arange(classes)).astype(float)


def check_ensemble(trees: list[Tree], X: Array) -> Array:
    """X as rows that these trees, at least one, can predict from."""
    check_count("the number of trees", len(trees))
    return check_features(X, trees[0].columns)
