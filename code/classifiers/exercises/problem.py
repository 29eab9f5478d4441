"""Checkers for chapter 1."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from classifiers.centroid import squared_distances
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    as_numbers,
    attempt,
    checker,
    expect,
)
from classifiers.exercises.showing import given, show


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
        {"Square the differences in every column, and add them.": [0]},
    )
    for draw in draws():
        B, N = draw.count(), draw.count()
        X, labels = draw.numbers(B, N), draw.labels(B, draw.count(2))
        new = draw.numbers(draw.count(), N)
        distances = squared_distances(new, X)
        # The task does not say how to break a tie, so leave ties out.
        closest = distances <= 1.001 * distances.min(axis=1, keepdims=True)
        untied = closest.sum(axis=1) == 1
        if untied.any():
            expect(
                nearest_neighbor,
                {"X": X, "labels": labels, "X_new": new[untied]},
                labels[distances[untied].argmin(axis=1)],
            )


@checker
def check_best_cut(best_cut: Function) -> None:
    """A threshold on one feature that makes the fewest mistakes."""
    _expect_best_cut(
        best_cut,
        [1, 2, 4, 5],
        [0, 0, 1, 1],
        "Class 1 lies above the threshold, which is a value, not a position.",
        {4: "A value at the threshold is in class 0: count with >, not >=."},
    )
    # Each note describes its case, so it is true whatever the answer.
    cases: list[tuple[list[float], list[int], str]] = [
        ([4, 1, 5, 2], [1, 0, 1, 0], "The values need not be in order."),
        (
            [1, 2, 3, 4, 40],
            [0, 0, 1, 1, 1],
            "Halfway between the centroids is not always best.",
        ),
        (
            [1, 2, 3, 4, 5, 6, 7, 8],
            [0, 1, 0, 0, 0, 1, 1, 0],
            "Here the classes overlap, so every threshold makes mistakes.",
        ),
        ([1, 2, 3], [1, 1, 0], "The threshold may lie below every value."),
        ([1, 2, 3], [1, 0, 0], "The threshold may have no value above it."),
        ([1, 2, 2, 2], [0, 0, 1, 1], "No threshold splits equal values."),
        ([1, 2, 2.001, 900], [0, 0, 1, 1], "Two values may be very close."),
    ]
    for x, labels, note in cases:
        _expect_best_cut(best_cut, x, labels, note)
    for draw in draws():
        B = draw.count()
        _expect_best_cut(best_cut, draw.numbers(B), draw.labels(B, 2))


def _expect_best_cut(
    best_cut: Function,
    x: ArrayLike,
    labels: ArrayLike,
    note: str = "",
    known: Mapping[float, str] | None = None,
) -> None:
    """Accept any best threshold. `known` maps wrong ones to diagnoses."""
    x, labels = np.asarray(x, float), np.asarray(labels)
    answer = attempt(best_cut, x=x, labels=labels)
    cut = as_numbers(answer)
    if cut is None or cut.shape != () or np.isnan(cut):
        raise Wrong(
            f"It should return one number, the threshold, not {show(answer)}."
        )
    mistakes = np.sum((x > cut) != labels)
    fewest = min(np.sum((x > c) != labels) for c in [-np.inf, *x])
    if mistakes > fewest:
        diagnosis = (known or {}).get(float(cut), note)
        raise Wrong(
            f"{diagnosis}\nGiven {given({'x': x, 'labels': labels})}, "
            f"its threshold {show(cut)} gets {mistakes} wrong; "
            f"the best gets {fewest} wrong.".strip()
        )
