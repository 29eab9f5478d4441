"""Checkers for chapter 22."""

from statistics import multimode

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect
from classifiers.pca import covariance


@checker
def check_median_step(median_step: Function) -> None:
    """One assignment and one update of k-medians."""

    def case(
        centers: list, X: list, right: list, mistakes: dict[str, list]
    ) -> None:
        arrays = {"centers": np.array(centers, float), "X": np.array(X, float)}
        expect(median_step, arrays, np.array(right), mistakes)

    case(
        [[0, 0]],
        [[1, 20], [2, 60], [9, 10]],
        [[2, 20]],
        {
            "It takes the mean; k-medians takes the median.": [[4, 30]],
            "Take a median for each feature, with axis=0.": [[9.5, 9.5]],
            "It returns the centers unmoved.": [[0, 0]],
        },
    )
    case(
        [[3, 0], [2, 2]],
        [[0, 0], [4, 0], [2, 4]],
        [[2, 0], [2, 4]],
        {
            "Assign by the sum of the absolute differences, not by their "
            "squares or the largest one.": [[4, 0], [1, 2]]
        },
    )
    stays = "A center with no examples should stay where it is."
    case(
        [[0], [9]],
        [[1]],
        [[1], [9]],
        {
            f"The median of no examples is NaN. {stays}": [[1], [np.nan]],
            f"It drops a center. {stays}": [[1]],
            f"It sets a center to zero. {stays}": [[1], [0]],
        },
    )
    case(
        [[0], [4]],
        [[0], [2], [6]],
        [[1], [6]],
        {
            "A tie goes to the center with the lower number.": [[0], [4]],
            "A tied example should join only one cluster.": [[1], [4]],
        },
    )
    case(
        [[0], [10]],
        [[4], [6], [12]],
        [[4], [9]],
        {"Assign all the examples before moving any center.": [[4], [12]]},
    )
    for draw in draws():
        N = draw.count()
        centers, X = (draw.numbers(draw.count(), N) for _ in range(2))
        gaps = np.abs(X[:, None] - centers).sum(axis=2)
        if draw.scale is not None:  # Rounding could decide a tie of fractions.
            closest = gaps <= 1.001 * gaps.min(axis=1, keepdims=True)
            if closest.sum() > len(X):
                continue
        right = centers.copy()
        for m in set(gaps.argmin(axis=1)):
            right[m] = np.median(X[gaps.argmin(axis=1) == m], axis=0)
        expect(median_step, {"centers": centers, "X": X}, right)


@checker
def check_pseudo_labels(pseudo_labels: Function) -> None:
    """Unknown labels filled in by a vote within each cluster."""

    def case(
        clusters: Integers | list,
        labels: Integers | list,
        mistakes: dict[str, list] | None = None,
    ) -> None:
        clusters, labels = np.array(clusters), np.array(labels)
        right = labels.copy()
        for i in np.flatnonzero(labels == -1):
            votes = labels[(clusters == clusters[i]) & (labels != -1)]
            right[i] = min(multimode(votes), default=-1)
        arguments = {"clusters": clusters, "labels": labels}
        expect(pseudo_labels, arguments, right, mistakes)

    case(
        [0, 0, 0, 1, 1],
        [2, -1, -1, -1, 3],
        {
            "It fills in nothing. Only known labels vote.": [2, -1, -1, -1, 3],
            "A cluster's number is not a label.": [2, 0, 0, 1, 3],
            "Each cluster holds its own vote.": [2, 2, 2, 2, 3],
        },
    )
    case(
        [0, 0, 0, 0],
        [1, 2, 2, -1],
        {
            "Keep the known labels, even those outvoted.": [2, 2, 2, 2],
            "Use the most common label, not the first or lowest.": [
                1,
                2,
                2,
                1,
            ],
        },
    )
    case([0, 0], [0, -1], {"The label 0 is known, and votes.": [0, -1]})
    case([0, 1], [1, -1], {"Leave -1 where no label is known.": [1, 0]})
    case([0, 0, 0], [2, 1, -1], {"A tie goes to the lowest.": [2, 1, 2]})
    for draw in draws():
        B = draw.count() + draw.count(0)
        labels = draw.labels(B, draw.count(2))
        labels[draw.labels(B, 2) == 0] = -1
        case(draw.labels(B, draw.count()), labels)


@checker
def check_power_iteration(power_iteration: Function) -> None:
    """Repeated multiplication by the covariance matrix, at length 1."""
    X = np.array([[2.0, 1.0], [4.0, 2.0], [6.0, 6.0]])
    w, matrix = np.array([1.0, 0.0]), covariance(X)
    expect(
        power_iteration,
        {"X": X, "w": w, "steps": 1},
        _iterate(matrix, w, 1),
        {
            "Center X first.": _iterate(X.T @ X, w, 1),
            "Center each feature on its own mean, with axis=0.": _iterate(
                (X - X.mean()).T @ (X - X.mean()), w, 1
            ),
            "Rescale to length 1 after multiplying.": matrix @ w,
            "Rescale to length 1 after each product.": len(X) * matrix @ w,
            "Divide by the vector's length, not by its largest entry.": (
                matrix @ w / np.abs(matrix @ w).max()
            ),
            "It takes one step too few.": w,
            "It takes one step too many.": _iterate(matrix, w, 2),
        },
    )
    expect(
        power_iteration,
        {"X": X, "w": w, "steps": 2},
        _iterate(matrix, w, 2),
        {"Each step starts from the last one's w.": _iterate(matrix, w, 1)},
    )
    expect(
        power_iteration,
        {"X": 1000 * X, "w": w, "steps": 100},
        _iterate(matrix, w, 100),
        {"It overflows. Rescale after every step.": np.full(2, np.nan)},
    )
    for draw in draws():
        N = draw.count(2)  # For one feature, np.cov returns no matrix.
        X, w = draw.numbers(draw.count(2), N), draw.numbers(N)
        matrix, steps = covariance(X), draw.count()
        # A product of zero has no direction, so leave such cases out.
        scale = np.linalg.norm(matrix) * np.linalg.norm(w)
        if np.linalg.norm(matrix @ w) > 1e-3 * scale and np.ptp(X, 0).any():
            arguments = {"X": X, "w": w, "steps": steps}
            expect(power_iteration, arguments, _iterate(matrix, w, steps))


def _iterate(matrix: Array, w: Array, steps: int) -> Array:
    product = np.linalg.matrix_power(matrix / np.trace(matrix), steps) @ w
    return product / np.linalg.norm(product)
