"""Checkers for chapter 14's NumPy exercises."""

import numpy as np

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


@checker
def check_constant_loss(constant_loss: Function) -> None:
    """The lowest loss of a model that ignores its inputs."""
    priors = np.array([1 / 2, 1 / 3, 1 / 6])
    right = -priors @ np.log(priors)
    expect(
        constant_loss,
        {"labels": np.array([0, 1, 0, 2, 1, 0])},
        right,
        {
            "That is ln M, which is right only for equal classes.": np.log(3),
            "The sign is wrong: a loss is never negative.": -right,
            "Use the natural logarithm.": right / np.log(2),
            "It sums over the examples; take the mean.": 6 * right,
            "Weight each class by its proportion.": -np.log(priors).mean(),
        },
    )
    expect(
        constant_loss,
        {"labels": np.array([0, 2, 2, 0])},
        np.log(2),
        {"A class with no examples must add 0, not 0 times ln 0.": np.nan},
    )
    for draw in draws():
        labels = draw.labels(draw.count(), draw.count(2))
        # Many copies of one label make the other classes rare.
        labels = np.append(labels, labels[:1].repeat(draw.choice([0, 0, 500])))
        right = np.log(len(labels) / np.bincount(labels)[labels]).mean()
        expect(constant_loss, {"labels": labels}, right, tolerance=1e-6)


@checker
def check_seen_before(seen_before: Function) -> None:
    """Which held-out rows are copies of training rows."""
    X = np.array([[1.0, 2.0], [3.0, 4.0], [1.0, 2.0]])
    X_held = np.array([[3.0, 4.0], [1.0, 4.0], [2.0, 1.0], [3.0, 9.0]])
    expect(
        seen_before,
        {"X": X, "X_held": X_held},
        [True, False, False, False],
        {
            "One equal entry is not enough.": [True, True, False, True],
            "It looks up values, not whole rows.": [True, True, True, False],
            "The entries must match in one row.": [True, True, False, False],
            "The order of the entries matters.": [True, False, True, False],
            "It marks the rows that are new.": [False, True, True, True],
            "Answer for each row of X_held, not of X.": [False, True, False],
        },
    )
    expect(
        seen_before,
        {"X": X, "X_held": np.array([[5.0, 6.0], [5.0, 6.0], [1.0, 2.0]])},
        [False, False, True],
        {"A repeat within X_held is not a leak.": [True, True, True]},
    )
    expect(
        seen_before,
        {"X": np.array([[0.0, 2.0]]), "X_held": np.array([[1e-9, 2.0]])},
        [False],
        {"These rows are close, but not exactly the same.": [True]},
    )
    for draw in draws():
        B, N = draw.count(), draw.count()
        X = draw.numbers(B, N)
        X = X[draw.labels(B, B)]  # Some rows occur more than once.
        X_held = X[draw.labels(draw.count(), B)]
        for row in X_held:  # About half of the copies change in one entry.
            row[draw.choice(range(N))] += draw.choice([0, draw.number()])
        right = (X_held[:, None] == X).all(axis=2).any(axis=1)
        expect(seen_before, {"X": X, "X_held": X_held}, right)
