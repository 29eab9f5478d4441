import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from chapter_exercises import accepts, rejects
from classifiers.centroid import centroids, nearest
from classifiers.exercises.problem import (
    check_best_cut,
    check_nearest_neighbor,
)


def test_nearest_neighbor_by_scikit_learn():
    accepts(
        check_nearest_neighbor,
        lambda X, ls, new: KNeighborsClassifier(1).fit(X, ls).predict(new),
    )


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (lambda X, ls, new: cdist(new, X).argmin(1), "row numbers"),
        (lambda X, ls, new: ls[cdist(new, X).argmax(1)], "farthest"),
        (lambda X, ls, new: ls[cdist(new, X).argmin(0)], "check the axis"),
        (lambda X, ls, new: nearest(centroids(X, ls), new), "centroids"),
        (
            lambda X, ls, new: ls[cdist(new, X, "cityblock").argmin(1)],
            "Square the differences",
        ),
    ],
)
def test_wrong_neighbors(function, diagnosis):
    rejects(check_nearest_neighbor, function, diagnosis)


def search(candidates, choose=min):
    return lambda x, labels: choose(
        candidates(x), key=lambda cut: sum((x > cut) != labels)
    )


def cut_between_rows(x, labels):
    """Right, except that it expects to cut between equal values too."""
    order = np.lexsort([labels, x])
    ordered = labels[order]
    mistakes = [
        sum(ordered[:k]) + sum(1 - ordered[k:]) for k in range(len(x) + 1)
    ]
    return [x.min() - 1, *x[order]][np.argmin(mistakes)]


def test_any_of_the_best_cuts_will_do():
    accepts(check_best_cut, search(lambda x: [x.min() - 0.5, *(x + 1e-9)]))
    accepts(check_best_cut, search(lambda x: [np.inf, *x[::-1], -np.inf]))


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (search(list), "below every value"),
        (search(list, max), "above the threshold"),
        (lambda x, ls: min(x, key=lambda c: sum((x >= c) != ls)), "not >="),
        (cut_between_rows, "equal values"),
        (search(lambda x: [x.min() - 1, *x[x < x.max()]]), "no value above"),
        (search(lambda x: np.linspace(50, -50, 999)), "very close"),
        (lambda x, ls: centroids(x[:, None], ls).mean(), "not always best"),
        (lambda x, ls: x[ls.argmax() - 1] - (x[0] > 1), "need not be in"),
        (lambda x, ls: x[ls == 0].max(), "classes overlap"),
        (lambda x, ls: (3.0, 0), "one number"),
    ],
)
def test_wrong_cuts(function, diagnosis):
    rejects(check_best_cut, function, diagnosis)
