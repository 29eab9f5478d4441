"""Checkers for chapter 10's NumPy exercises."""

import dis
from types import CodeType

import numpy as np

from classifiers.exercises.cases import draws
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
    for draw in draws():
        M, N = draw.count(), draw.count()
        extra = draw.labels(2 * draw.count(0), M)
        labels = draw.rng.permutation(np.r_[:M, extra])
        X = draw.numbers(len(labels), N)
        expect(
            class_means,
            {"X": X, "labels": labels, "classes": M},
            np.array([X[labels == m].mean(axis=0) for m in range(M)]),
        )
    if hasattr(class_means, "__code__") and _loops(class_means.__code__):
        raise Wrong("The means are right, but it still has a Python loop.")


def _loops(code: CodeType) -> bool:
    """Whether the code, or a function or comprehension in it, has a loop."""
    steps = list(dis.get_instructions(code))
    handlers = [s.offset for s in steps if s.opname == "PUSH_EXC_INFO"]
    for step in steps:
        # A `while` jumps back. So can the end of an `except` or a `with`.
        is_while = "BACKWARD" in step.opname and not any(
            step.argval <= start < step.offset for start in handlers
        )
        if is_while or step.opname == "FOR_ITER":
            return True
    return any(_loops(c) for c in code.co_consts if isinstance(c, CodeType))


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
        {"Leave an empty shard out: 0 times NaN is still NaN.": [np.nan] * 2},
    )
    for draw in draws():
        others = [draw.count(0) for _ in range(draw.count(0))]
        counts = draw.rng.permutation([draw.count(), *others])
        gradients = draw.numbers(len(counts), draw.count())
        gradients[counts == 0] = np.nan
        expect(
            combine,
            {"gradients": gradients, "counts": counts},
            np.repeat(gradients, counts, axis=0).mean(axis=0),
        )
