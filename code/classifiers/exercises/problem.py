"""Checkers for chapter 1."""

import numpy as np

from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
)


@checker
def check_nearest_neighbor(nearest_neighbor: Function) -> None:
    """The label of the closest training example."""
    X = np.array([[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [9.0, 9.0], [5.0, 3.0]])
    labels = np.array([1, 0, 2, 1, 0])
    new = np.array([[8.0, 8.0], [1.0, 0.0], [1.0, 3.0]])
    expect(
        nearest_neighbor,
        {"X": X, "labels": labels, "X_new": new},
        np.array([1, 1, 2]),
        {
            "It returns row numbers; look up their labels.": [3, 0, 2],
            "It finds the farthest example, not the nearest.": [1, 1, 1],
            "It compares with centroids, not with examples.": [1, 0, 2],
            "It answers for the training examples, not for the new ones: "
            "check the axis.": [0, 0, 2, 1, 2],
        },
    )
    expect(
        nearest_neighbor,
        {
            "X": np.array([[3.0, 0.0], [2.0, 2.0], [0.0, 9.0]]),
            "labels": np.array([0, 1, 2]),
            "X_new": np.zeros((1, 2)),
        },
        np.array([1]),
        otherwise="Square the differences in every column, and add them.",
    )


@checker
def check_best_cut(best_cut: Function) -> None:
    """A threshold on one feature that makes the fewest mistakes."""
    for values, classes, fewest, diagnosis in [
        (
            [1, 2, 4, 5],
            [0, 0, 1, 1],
            0,
            "Class 1 lies above the threshold: count with >, not >=. "
            "Return the best threshold's value, not its position.",
        ),
        ([4, 1, 5, 2], [1, 0, 1, 0], 0, "The values need not be in order."),
        (
            [1, 2, 3, 4, 40],
            [0, 0, 1, 1, 1],
            0,
            "Halfway between the centroids is not always best.",
        ),
        (
            [1, 2, 3, 4, 5, 6, 7, 8],
            [0, 1, 0, 0, 0, 1, 1, 0],
            2,
            "When the classes overlap, count the mistakes of every threshold.",
        ),
        ([1, 2, 3], [1, 1, 0], 1, "The threshold may lie below every value."),
        ([1, 2, 2, 2], [0, 0, 1, 1], 1, "No threshold splits equal values."),
    ]:
        x, labels = np.array(values, float), np.array(classes)
        cut = attempt(best_cut, x=x, labels=labels)
        if not isinstance(cut, int | float | np.number):
            raise Wrong("It should return one number, the threshold.")
        mistakes = np.sum((x > cut) != labels)
        if mistakes > fewest:
            raise Wrong(
                f"{diagnosis}\nGiven x = {values} and labels = {classes}, "
                f"its threshold {cut:g} gets {mistakes} wrong; "
                f"the best gets {fewest} wrong."
            )
