"""Checkers for chapter 11."""

from collections.abc import Callable

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.centroid import squared_distances
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


@checker
def check_stopping_epochs(stopping_epochs: Function) -> None:
    """The epoch that early stopping keeps, and the last one it runs."""
    losses = np.array([0.9, 0.6, 0.7, 0.5, 0.8, 0.7, 0.6, 0.55, 0.2, 0.3])
    expect(
        stopping_epochs,
        {"losses": losses, "patience": 3},
        (4, 7),
        {
            "It counts the epochs from 0; count them from 1.": (3, 6),
            "It waits one epoch too long.": (4, 8),
            "It stops one epoch early. A new best restarts the wait.": (4, 6),
            "It keeps the last epoch, not the best.": (7, 7),
            "It uses a loss from after training has stopped.": (9, 7),
            "It does not stop. Compare each loss with the best so far.": (
                9,
                10,
            ),
        },
    )
    expect(
        stopping_epochs,
        {"losses": np.array([0.9, 0.5, 0.5, 0.6, 0.7, 0.8]), "patience": 2},
        (2, 4),
        {"A loss equal to the best is no improvement.": (3, 5)},
    )
    expect(
        stopping_epochs,
        {"losses": np.array([0.9, 0.8, 0.7, 0.75]), "patience": 3},
        (3, 4),
        {
            "It keeps the last epoch when the losses run out.": (4, 4),
            "It runs past the end of the losses.": (3, 6),
        },
    )
    for draw in draws():
        losses = np.abs(draw.numbers(draw.count() * draw.count()))
        losses *= draw.choice([1, 1, 1e-9])  # The least improvement counts.
        patience = draw.count()
        for last in range(1, len(losses) + 1):
            best = losses[:last].argmin() + 1
            if last - best >= patience:
                break
        case = {"losses": losses, "patience": patience}
        expect(stopping_epochs, case, (best, last))


def memorize(X: Array, labels: Integers) -> Callable[[Array], Integers]:
    """A classifier that copies the label of the nearest training example."""
    return lambda rows: labels[squared_distances(rows, X).argmin(axis=1)]


@checker
def check_out_of_fold(out_of_fold: Function) -> None:
    """Each row's prediction, from a model that never saw its fold."""
    X = np.array([[0.0], [1.0], [3.0], [7.0], [12.0], [20.0]])
    labels = np.array([0, 1, 2, 3, 4, 5])
    expect(
        out_of_fold,
        {
            "learn": memorize,
            "X": X,
            "labels": labels,
            "folds": np.array([1, 1, 0, 2, 0, 2]),
        },
        np.array([2, 2, 1, 2, 3, 4]),
        {
            "It predicts rows that the model was trained on.": labels,
            "It returns the predictions fold by fold; keep the rows' order.": (
                np.array([1, 3, 2, 2, 2, 4])
            ),
            "It holds out one row at a time, not a whole fold.": (
                np.array([1, 0, 1, 2, 3, 4])
            ),
        },
    )
    expect(
        out_of_fold,
        {
            "learn": memorize,
            "X": X,
            "labels": labels,
            "folds": np.array([0, 1, 2, 3, 4, 4]),
        },
        np.array([1, 0, 1, 2, 3, 3]),
        {
            "It stops after three folds; allow any number.": (
                np.array([1, 0, 1, 0, 0, 0])
            ),
            "It copies the labels after three folds; allow any number.": (
                np.array([1, 0, 1, 3, 4, 5])
            ),
        },
    )
    for draw in draws(2):
        count = draw.count(2)
        extra = draw.labels(draw.count(0), count)
        folds = draw.rng.permutation(np.append(np.arange(count), extra))
        B, N = len(folds), draw.count()
        # Unrounded, so that no two neighbors are equally near.
        X = draw.rng.normal(0, draw.positive(), (B, N))
        labels = draw.labels(B, draw.count(2))
        distances = squared_distances(X, X)
        distances[folds[:, None] == folds] = np.inf
        expect(
            out_of_fold,
            {"learn": memorize, "X": X, "labels": labels, "folds": folds},
            labels[distances.argmin(axis=1)],
        )
