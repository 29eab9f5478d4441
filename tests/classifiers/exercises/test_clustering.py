import numpy as np
import pytest
from scipy.spatial.distance import cdist

from chapter_exercises import accepts, rejects
from classifiers.exercises.clustering import (
    check_median_step,
    check_power_iteration,
    check_pseudo_labels,
)


def stepping(metric="cityblock", middle=np.median, axis=0, empty=1):
    def median_step(centers, X):
        near = cdist(X, centers, metric).argmin(axis=1)
        moved = empty * centers
        for m in set(near):
            moved[m] = middle(X[near == m], axis=axis)
        return moved

    return median_step


def test_median_step_by_scipy():
    accepts(check_median_step, stepping())


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (stepping(middle=np.mean), "takes the mean"),
        (stepping(axis=None), "axis=0"),
        (stepping("euclidean"), "absolute differences"),
        (stepping(empty=np.nan), "is NaN"),
        (stepping(empty=0), "to zero"),
        (lambda c, X: stepping()(c[::-1], X)[::-1], "lower number"),
    ],
)
def test_wrong_median_steps(function, diagnosis):
    rejects(check_median_step, function, diagnosis)


def voting(least=0, default=-1, keep=True, order=sorted):
    def pseudo_labels(clusters, labels):
        filled = []
        for m in clusters:
            votes = order(labels[(clusters == m) & (labels >= least)])
            filled.append(max(votes, key=votes.count, default=default))
        return np.where(keep & (labels >= 0), labels, filled)

    return pseudo_labels


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (voting(least=-1), "Only known labels vote"),
        (voting(least=1), "label 0 is known"),
        (voting(default=0), "Leave -1"),
        (voting(keep=False), "Keep the known"),
        (voting(order=list), "tie goes to the lowest"),
    ],
)
def test_wrong_votes(function, diagnosis):
    rejects(check_pseudo_labels, function, diagnosis)


def iterating(center=lambda X: X.mean(axis=0), extra=0):
    def power_iteration(X, w, steps):
        X = X - center(X)
        w = np.linalg.matrix_power(X.T @ X, steps + extra) @ w
        return w / np.linalg.norm(w)

    return power_iteration


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (iterating(center=np.zeros_like), "Center X first"),
        (iterating(center=np.mean), "axis=0"),
        (iterating(extra=-1), "too few"),
        (iterating(extra=1), "too many"),
        (iterating(), "overflows"),
    ],
)
def test_wrong_iterations(function, diagnosis):
    rejects(check_power_iteration, function, diagnosis)
