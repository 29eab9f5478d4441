"""Gradient boosting: gradient descent on the logits (chapter 18)."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from classifiers.activations import softmax
from classifiers.arrays import Array, Integers, Seed
from classifiers.input_checks import (
    check_count,
    check_features,
    check_positive,
)
from classifiers.trees import (
    Tree,
    check_ensemble,
    check_task,
    grow,
    leaf_values,
)


def boost(
    X: Array,
    onehot: Array,
    rate: float,
    depth: int | None,
    leaf_size: int,
    rng: np.random.Generator,
) -> Iterator[Tree]:
    """Yield one tree per round, for X (B, N) and one-hot labels (B, M)."""
    Z = np.zeros(onehot.shape)  # the logits of the training examples
    while True:
        delta = softmax(Z) - onehot
        tree = grow(X, -rate * delta, depth, leaf_size, seed=rng)
        Z += leaf_values(tree, X)
        yield tree


def one_by_one(
    X: Array,
    labels: Integers,
    classes: int,
    rate: float = 1.0,
    depth: int | None = 3,
    leaf_size: int | None = None,
    seed: Seed = 0,
) -> Iterator[Tree]:
    """Check the input, and return an iterator that runs a round per `next`.

    The leaves of each tree hold steps, already multiplied by `rate`. They are
    plain gradient steps, which need a higher rate than the Newton steps of
    most libraries. The seed only breaks ties between splits.

    By default a leaf holds at least 20 examples, or a twentieth of them if
    that is fewer. Smaller leaves spend the few splits on single rows.
    """
    X = check_features(X)
    if leaf_size is None:
        leaf_size = min(20, max(1, len(X) // 20))
    X, onehot = check_task(X, labels, classes, depth, leaf_size)
    check_positive("rate", rate)
    rng = np.random.default_rng(seed)
    return boost(X, onehot, rate, depth, leaf_size, rng)


def train(
    X: Array,
    labels: Integers,
    classes: int,
    rounds: int = 100,
    rate: float = 1.0,
    depth: int | None = 3,
    leaf_size: int | None = None,
    seed: Seed = 0,
) -> list[Tree]:
    """Boosted trees: the first `rounds` results of `one_by_one`."""
    check_count("rounds", rounds)
    grown = one_by_one(X, labels, classes, rate, depth, leaf_size, seed)
    return list(islice(grown, rounds))


def logits(trees: list[Tree], X: Array) -> Array:
    """The sum (B, M) of the trees' steps for X (B, N)."""
    X = check_ensemble(trees, X)
    return np.asarray(sum(leaf_values(tree, X) for tree in trees))
