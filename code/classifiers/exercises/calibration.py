"""Checkers for chapter 13."""

import numpy as np

from classifiers.calibration import (
    expected_calibration_error,
    reliability_bins,
)
from classifiers.centroid import squared_distances
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


@checker
def check_calibration_error(calibration_error: Function) -> None:
    """The expected calibration error, from reliability bins."""
    bins = {
        "forecast": np.array([0.1, 0.5, 0.9]),
        "observed": np.array([0.2, 0.5, 0.6]),
        "counts": np.array([5, 2, 3]),
    }
    expect(
        calibration_error,
        bins,
        0.14,
        {
            "It counts every bin equally; weight them by size.": 0.4 / 3,
            "Opposite differences cancel; take absolute values.": 0.04,
            "Opposite differences cancel; drop their signs.": -0.04,
            "It does not divide by the number of examples.": 1.4,
            "It squares the differences.": 0.032,
        },
    )
    empty = {"forecast": np.nan, "observed": np.nan, "counts": 0}
    expect(
        calibration_error,
        {name: np.insert(bins[name], 1, empty[name]) for name in bins},
        0.14,
        otherwise="Adding an empty bin must not change the result.",
    )
    for draw in draws():
        B, number = draw.count() * draw.choice([1, 3, 50]), draw.count()
        p, happened = draw.rng.random(B).round(2), draw.labels(B, 2)
        expect(
            calibration_error,
            reliability_bins(p, happened, number)._asdict(),
            expected_calibration_error(p, happened, number),
        )


@checker
def check_is_stranger(is_stranger: Function) -> None:
    """Inputs that are far from every training example."""
    # The nearest neighbors are at distances 1, 1, 3 and 3.
    X_train = np.array([[0.0, 0.0], [1.0, 0.0], [10.0, 0.0], [10.0, 3.0]])
    # These are at distances 0.5, 1.5, 2.5, 4.5 and 20 from the nearest.
    X_new = np.array([[0, 0.5], [0, 1.5], [0, -2.5], [5.5, 0], [30, 0]])
    expect(
        is_stranger,
        {"X_new": X_new, "X_train": X_train},
        np.array([0, 0, 0, 1, 1], dtype=bool),
        {
            "It is always True. Is an example its own neighbor?": np.ones(5),
            "Its limit is too low. Take the largest neighbor distance, not "
            "the smallest.": [0, 1, 1, 1, 1],
            "Its limit is too low. Take the largest neighbor distance, and "
            "square both sides or neither.": [0, 0, 1, 1, 1],
            "It accepts an outlier that lies between clusters. Use nearest "
            "neighbors, and square both sides or neither.": [0, 0, 0, 0, 1],
            "It has True and False the wrong way around.": [1, 1, 1, 0, 0],
        },
    )
    expect(
        is_stranger,
        {"X_new": np.array([[-3.0, 0.0], [-4.0, 0.0]]), "X_train": X_train},
        [False, True],
        {"An input exactly at the limit is not farther.": [True, True]},
    )
    for draw in draws():
        N = draw.count()
        X_train = draw.numbers(draw.count(2), N)
        X_train = np.repeat(X_train, draw.choice([1, 1, 1, 2]), axis=0)
        X_new = draw.numbers(draw.count(), N)
        limit = np.sort(squared_distances(X_train, X_train))[:, 1].max()
        nearest = squared_distances(X_new, X_train).min(axis=1)
        if draw.scale and np.isclose(nearest, limit, atol=0).any():
            continue  # Rounding could decide this tie either way.
        arguments = {"X_new": X_new, "X_train": X_train}
        expect(is_stranger, arguments, nearest > limit)
