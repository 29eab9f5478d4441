"""Checkers for chapter 10's NumPy exercises."""

import dis
from types import CodeType

import numpy as np

from classifiers.exercises.checking import Function, Wrong, checker, expect


@checker
def check_class_means(class_means: Function) -> None:
    """Each class's mean, with no loop in Python."""
    X = np.array([[1.0, 2.0], [5.0, 0.0], [3.0, 6.0], [7.0, 4.0], [2.0, 1.0]])
    sums = np.array([[6.0, 9.0], [12.0, 4.0]])
    expect(
        class_means,
        {"X": X, "labels": np.array([0, 1, 0, 1, 0]), "classes": 2},
        sums / [[3], [2]],
        {
            "It returns the sums; divide by each class's count.": sums,
            "It divides by all the rows, not by the class's.": sums / 5,
            "It divides each column by a count, not each row.": sums / [3, 2],
            "It keeps one row of each class: `+=` through an index array "
            "adds only once to a repeated index.": X[[4, 3]] / [[3], [2]],
        },
    )
    expect(
        class_means,
        {"X": X, "labels": np.array([2, 0, 1, 0, 2]), "classes": 3},
        np.array([[6.0, 2.0], [3.0, 6.0], [1.5, 1.5]]),
    )
    rng = np.random.default_rng(0)
    for _ in range(20):
        M, N = rng.integers(1, 6, size=2).tolist()
        labels = rng.permutation(np.r_[:M, rng.integers(M, size=9)])
        X = rng.normal(size=(len(labels), N))
        expect(
            class_means,
            {"X": X, "labels": labels, "classes": M},
            np.array([X[labels == m].mean(axis=0) for m in range(M)]),
        )
    if hasattr(class_means, "__code__") and _loops(class_means.__code__):
        raise Wrong("The means are right, but it still has a Python loop.")


def _loops(code: CodeType) -> bool:
    """Whether the code, or a comprehension in it, ever jumps back."""
    names = [instruction.opname for instruction in dis.get_instructions(code)]
    inner = [const for const in code.co_consts if isinstance(const, CodeType)]
    return any("BACKWARD" in name for name in names) or any(map(_loops, inner))


@checker
def check_combine(combine: Function) -> None:
    """The whole batch's gradient, from its shards' mean gradients."""
    gradients = np.array([[1.0, 8.0], [5.0, 0.0], [3.0, 4.0]])
    counts = np.array([5, 2, 1])
    total = counts @ gradients
    expect(
        combine,
        {"gradients": gradients, "counts": counts},
        total / 8,
        {
            "It weighs every shard equally; weigh every example equally.": (
                gradients.mean(axis=0)
            ),
            "It adds the shards' gradients up.": gradients.sum(axis=0),
            "It does not divide by the number of examples.": total,
            "It divides by the number of shards, not of examples.": total / 3,
        },
    )
    gradients[2] = np.nan
    expect(
        combine,
        {"gradients": gradients, "counts": np.array([3, 1, 0])},
        np.array([2.0, 6.0]),
        otherwise="Leave an empty shard out: 0 times NaN is still NaN.",
    )
    rng = np.random.default_rng(0)
    for _ in range(20):
        counts = rng.permutation([1, *rng.integers(4, size=rng.integers(5))])
        gradients = rng.normal(size=(len(counts), rng.integers(1, 5)))
        gradients[counts == 0] = np.nan
        expect(
            combine,
            {"gradients": gradients, "counts": counts},
            np.repeat(gradients, counts, axis=0).mean(axis=0),
        )
