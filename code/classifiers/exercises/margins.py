"""Checkers for chapter 17."""

import numpy as np

from classifiers import perceptron
from classifiers.arrays import Array, Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect
from classifiers.neighbors import squared_distances


@checker
def check_leave_one_out(leave_one_out: Function) -> None:
    """Each example's sign, by a vote of its k nearest others."""
    X = np.array([[0.0], [1.0], [3.0], [7.0], [15.0], [31.0]])
    signs = np.array([1, -1, 1, 1, -1, -1])
    ranked = signs[np.argsort(squared_distances(X, X))]  # itself first
    for k in (3, 1):
        votes = ranked[:, 1 : k + 1].sum(axis=1)
        mistakes = {
            "It lets each example vote for itself.": ranked[:, :k],
            "It counts only k - 1 neighbors.": ranked[:, 1:k],
            "It takes the farthest examples.": ranked[:, -k:],
            "It asks only the k-th neighbor.": ranked[:, k : k + 1],
        }
        expect(
            leave_one_out,
            {"X": X, "signs": signs, "k": k},
            np.sign(votes),
            {name: np.sign(s.sum(axis=1)) for name, s in mistakes.items()}
            | {
                "It returns the sum of the votes; take its sign.": votes,
                "It returns the mean vote; take its sign.": votes / k,
                "It returns labels, 0 and 1, in place of signs.": votes > 0,
            },
        )
    for draw in draws():
        B = draw.count(least=2)
        X, signs = draw.numbers(B, draw.count()), draw.signs(B)
        k = draw.choice(range(1, B, 2))
        distances = squared_distances(X, X)
        if np.diff(np.sort(distances)).min() > 1e-9 * distances.max():
            ranked = signs[np.argsort(distances)]
            expect(
                leave_one_out,
                {"X": X, "signs": signs, "k": k},
                np.sign(ranked[:, 1 : k + 1].sum(axis=1)),
            )


def _counts(X: Array, signs: Integers, epochs: int) -> tuple[Array, float]:
    """The ordinary perceptron's updates on each example, and its bias."""
    counts, w, b = np.zeros(len(X)), np.zeros_like(X[0]), 0.0
    for _ in range(epochs):
        for update in perceptron.sweep(w, b, X, signs):
            row, w, b = update
            counts[row] += 1
    return counts, b


@checker
def check_kernel_perceptron(kernel_perceptron: Function) -> None:
    """The perceptron's counts of updates, from the Gram matrix alone."""
    X = np.array([[3.0, 1.0], [2.0, -2.0], [-2.0, 3.0], [-1.0, 1.0]])
    signs = np.array([1, -1, 1, -1])
    a, b = _counts(X, signs, 1)
    expect(
        kernel_perceptron,
        {"K": X @ X.T, "signs": signs, "epochs": 1},
        (a, b),
        {
            "A weighted sum of exactly 0 counts as a mistake.": (0 * a, 0),
            "It returns the counts times the signs.": (a * signs, b),
            "It forgets to update the bias.": (a, 0),
            "It moves the bias the wrong way.": (a, -b),
            "It adds 1 to the bias, where it should add the sign.": (a, 3),
            "It finds every example wrong. Compute each weighted sum from "
            "the latest counts, each times its example's sign.": (
                np.ones(4),
                0,
            ),
        },
    )
    X, signs = np.array([[1.0], [2.0], [4.0]]), np.array([-1, -1, 1])
    expect(
        kernel_perceptron,
        {"K": X @ X.T, "signs": signs, "epochs": 3},
        _counts(X, signs, 3),
        {"It runs only one epoch.": _counts(X, signs, 1)},
        otherwise="Check the weighted sum: it needs every count times its "
        "own example's sign, and the bias.",
    )
    for draw in draws():
        B, epochs = draw.count(), draw.count()
        # In quarters, sums are exact, and a 0 is 0 in any order of adding.
        X = np.round(4 * draw.numbers(B, draw.count())) / 4
        signs = draw.signs(B)
        expect(
            kernel_perceptron,
            {"K": X @ X.T, "signs": signs, "epochs": epochs},
            _counts(X, signs, epochs),
        )


@checker
def check_duality_gap(duality_gap: Function) -> None:
    """The SVM's objective, less the lower bound that coefficients give."""
    X = np.array([[3.0, 1.0], [2.0, -2.0], [-2.0, 3.0], [-1.0, 1.0]])
    signs, a = np.array([1, -1, 1, -1]), np.array([0.5, 0.25, 0.25, 0.5])
    K, b, C = X @ X.T, -1.0, 2.0
    w = (a * signs) @ X
    u = 1 - signs * (X @ w + b)
    hinges = np.maximum(0, u).sum()
    gap = w @ w + C * hinges - a.sum()
    rest = gap - C * hinges
    expect(
        duality_gap,
        {"K": K, "signs": signs, "a": a, "b": b, "C": C},
        gap,
        {
            "It returns L - P.": -gap,
            "The two halves of the squared length add up in P - L; they do "
            "not cancel.": gap - w @ w,
            "It counts half of the squared length once, but both P and L "
            "have it.": gap - w @ w / 2,
            "The squared length needs the coefficients times their signs.": gap
            - w @ w
            + a @ K @ a,
            "The first sum in L adds up the a, without signs.": gap + a.sum(),
            "It leaves out C.": rest + hinges,
            "It averages the hinge losses; P adds them.": rest + hinges / 2,
            "A hinge loss is never negative.": rest + C * u.sum(),
            "It leaves the bias out of the weighted sums.": rest
            + C * np.maximum(0, u + signs * b).sum(),
        },
    )
    for draw in draws():
        B = draw.count(least=2)
        X, c = draw.numbers(B, draw.count()), draw.numbers(B)
        c -= c.mean()
        signs, a = np.where(c > 0, 1, -1), np.abs(c)
        b, C = draw.number(), a.max() + draw.positive()
        u = 1 - signs * (X @ (c @ X) + b)
        expect(
            duality_gap,
            {"K": X @ X.T, "signs": signs, "a": a, "b": b, "C": C},
            np.sum(C * np.maximum(0, u) - a * u),
            tolerance=1e-6,
        )
