"""Checkers for chapter 18."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from classifiers.arrays import Array, Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


def entropy(labels: Integers) -> float:
    """The mean of minus the logarithm of each label's own frequency."""
    return -float(np.log(np.bincount(labels)[labels] / len(labels)).mean())


def gain(impurity: Callable, values: NDArray, left: NDArray) -> float:
    """The impurity that a split removes, or 0 if a child is empty."""
    if left.all() or not left.any():
        return 0.0
    children = [impurity(values[left]), impurity(values[~left])]
    sizes = [left.sum(), (~left).sum()]
    return float(impurity(values) - np.average(children, weights=sizes))


@checker
def check_information_gain(information_gain: Function) -> None:
    """The entropy that a split removes."""
    labels, left = np.array([0, 0, 1, 0, 1, 1, 1]), np.arange(7) < 3
    right, before = gain(entropy, labels, left), entropy(labels)
    both = entropy(labels[left]) + entropy(labels[~left])
    unweighted = "Weight each child's entropy by its share of the examples."
    expect(
        information_gain,
        {"labels": labels, "left": left},
        right,
        {
            "It is in bits; use the natural logarithm.": right / np.log(2),
            "The sign is wrong. An entropy is never negative.": -right,
            "That is the entropy left after the split.": before - right,
            f"It adds the two entropies. {unweighted}": before - both,
            f"It takes a plain mean. {unweighted}": before - both / 2,
            "It uses the Gini impurity.": 2 * gain(np.var, labels, left),
        },
    )
    labels, left = np.array([0, 0, 1, 2, 2]), np.arange(5) < 2
    expect(
        information_gain,
        {"labels": labels, "left": left},
        gain(entropy, labels, left),
        {"It takes the logarithm of 0. Skip the absent classes.": np.nan},
        otherwise="This case has three classes, and a pure child.",
    )
    for draw in draws():
        S = draw.count(2) + draw.count(0)
        labels = draw.labels(S, draw.count(2))
        left = draw.rng.permutation(S) < draw.rng.integers(1, S)
        case = {"labels": labels, "left": left}
        expect(information_gain, case, gain(entropy, labels, left))


def gains_by_bin(bins: Integers, targets: Array, count: int) -> Array:
    """The variance that each split ``bins <= j`` removes."""
    cuts = range(count - 1)
    return np.array([gain(np.var, targets, bins <= j) for j in cuts])


@checker
def check_histogram_gains(histogram_gains: Function) -> None:
    """The gain of the split after each bin."""
    bins, targets = np.array([2, 0, 1, 1, 0]), np.array([7.0, 1, 4, 2, 1])
    right = gains_by_bin(bins, targets, 3)
    expect(
        histogram_gains,
        {"bins": bins, "targets": targets, "count": 3},
        right,
        {
            "Subtract the mean from the targets first.": [4 / 6, 16],
            "The left child holds every bin up to j, not bin j alone.": (
                [16 / 6, 0]
            ),
            "The left child includes bin j itself.": [0, 16 / 6],
            "k and S count examples, not bins.": [8, 8],
            "That is the fall in the total error; divide by S.": 5 * right,
        },
    )
    bins, targets = np.array([1, 2]), np.array([0.0, 2.0])
    expect(
        histogram_gains,
        {"bins": bins, "targets": targets, "count": 4},
        np.array([0.0, 1.0, 0.0]),
        {
            "It divides by zero when a child is empty.": [np.nan, 1, np.nan],
            "It drops the empty bins at the end; use minlength.": [0, 1],
        },
    )
    for draw in draws():
        S, count = draw.count() + draw.count(0), draw.count(2)
        bins, targets = draw.labels(S, count), draw.numbers(S)
        case = {"bins": bins, "targets": targets, "count": count}
        expect(histogram_gains, case, gains_by_bin(bins, targets, count))


@checker
def check_newton_values(newton_values: Function) -> None:
    """Each leaf's Newton step, with an L2 penalty."""
    case = {
        "y": np.array([0.5, 0.2, 0.5, 0.9, 0.6]),
        "labels": np.array([1, 0, 1, 0, 1]),
        "leaves": np.array([1, 0, 1, 0, 1]),
        "penalty": 2.0,
    }
    errors, curvature = np.array([-1.1, 1.4]), np.array([0.25, 0.74])
    sizes, right = np.array([2, 3]), errors / (curvature + 2)
    expect(
        newton_values,
        case,
        right,
        {
            "The sign is wrong: this step raises the loss.": -right,
            "It leaves out the penalty.": errors / curvature,
            "It doubles the penalty.": errors / (curvature + 4),
            "It halves the penalty.": errors / (curvature + 1),
            "Use sums over the leaf, and add the penalty once.": (
                errors / (curvature + 2 * sizes)
            ),
            "Divide by the second derivatives, not by the leaf's size.": (
                errors / (sizes + 2)
            ),
            "Return a value for each leaf, not for each example.": (
                right[[1, 0, 1, 0, 1]]
            ),
        },
    )
    for draw in draws():
        count, penalty = draw.count(), draw.positive()
        extra = draw.labels(draw.count(0), count)
        leaves = draw.rng.permutation(np.append(np.arange(count), extra))
        y = draw.rng.uniform(0.01, 0.99, len(leaves)).round(2)
        labels = draw.labels(len(leaves), 2)
        member = leaves == np.arange(count)[:, None]
        expect(
            newton_values,
            {"y": y, "labels": labels, "leaves": leaves, "penalty": penalty},
            member @ (labels - y) / (member @ (y * (1 - y)) + penalty),
        )
