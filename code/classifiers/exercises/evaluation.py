"""Checkers for chapter 12."""

import numpy as np

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect
from classifiers.thresholds import auc


@checker
def check_pairwise_auc(pairwise_auc: Function) -> None:
    """The AUC as a fraction of pairs."""
    scores = np.array([0.6, 0.4, 0.1, 0.9, 0.3])
    expect(
        pairwise_auc,
        {"scores": scores, "labels": np.array([0, 1, 0, 1, 0])},
        5 / 6,
        {
            "It counts the pairs that the negative example wins.": 1 / 6,
            "It counts the pairs, but does not divide by their number.": 5,
            "It divides by the number of examples, not of pairs.": 1,
            "It divides by all pairs; count only the mixed ones.": 5 / 25,
            "It computes an accuracy; no threshold is needed.": 3 / 5,
        },
    )
    expect(
        pairwise_auc,
        {"scores": np.full(3, 0.5), "labels": np.array([0, 1, 0])},
        0.5,
        {"It counts a tie as a loss.": 0, "It counts a tie as a win.": 1},
    )
    for draw in draws():
        labels = np.repeat([0, 1], [draw.count(), draw.count()])
        labels = draw.rng.permutation(labels)
        # Scores that differ very little are still not tied.
        scores = draw.numbers(len(labels)) * draw.choice([1, 1, 1e-9])
        case = {"scores": scores, "labels": labels}
        expect(pairwise_auc, case, auc(scores, labels))


@checker
def check_cheapest(cheapest: Function) -> None:
    """The answer with the lowest expected cost."""
    Y = np.array(
        [[0.8, 0.1, 0.1], [0.3, 0.2, 0.5], [0.98, 0.01, 0.01], [0.5, 0.5, 0]]
    )
    costs = np.array([[0, 1, 3], [2, 0, 1], [20, 9, 0]])
    expect(
        cheapest,
        {"Y": Y, "costs": costs},
        np.array([1, 2, 0, 1]),
        {
            "It ignores the costs.": Y.argmax(axis=1),
            "It picks the most costly answer.": (Y @ costs).argmax(axis=1),
            "It swaps the costs' rows and columns.": (Y @ costs.T).argmin(1),
            "It takes the minimum over examples.": (Y @ costs).argmin(axis=0),
            "It returns the cost, not the answer.": (Y @ costs).min(axis=1),
        },
    )
    for draw in draws():
        B, M = draw.count(), draw.count(2)
        Y, costs = draw.rng.dirichlet(np.ones(M), B), draw.numbers(M, M)
        lowest, second = np.sort(Y @ costs, axis=1).T[:2]
        if np.isclose(lowest, second).any():
            continue  # Either of two equally cheap answers is right.
        expect(cheapest, {"Y": Y, "costs": costs}, (Y @ costs).argmin(axis=1))


@checker
def check_top_k_accuracy(top_k_accuracy: Function) -> None:
    """The fraction of labels that are among the k highest logits."""
    # The true classes come 1st, 1st, 2nd, 3rd, 1st, 2nd and 4th.
    Z = np.tile([2.0, 4.0, 1.0, 3.0], (7, 1))
    expect(
        top_k_accuracy,
        {"Z": Z, "labels": np.array([1, 1, 3, 0, 1, 3, 2]), "k": 2},
        5 / 7,
        {
            "It takes the k lowest logits, or only the k-th highest.": 2 / 7,
            "It takes one class too few.": 3 / 7,
            "It takes one class too many.": 6 / 7,
            "It counts the examples, but does not divide.": 5,
            "It divides by k as well as by the examples.": 5 / 14,
        },
    )
    for draw in draws():
        B, M = draw.count(), draw.count(2)
        # Unrounded and bounded, so that not even their softmax has ties.
        Z = draw.rng.uniform(-3, 3, (B, M)) * (draw.scale or 1)
        labels, k = draw.labels(B, M), draw.choice(range(1, M + 1))
        top = np.argsort(-Z, axis=1)[:, :k]
        right = (top == labels[:, None]).any(axis=1).mean()
        expect(top_k_accuracy, {"Z": Z, "labels": labels, "k": k}, right)
