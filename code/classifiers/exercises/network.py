"""Checkers for chapter 5's NumPy exercises."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    as_numbers,
    attempt,
    checker,
    expect,
)
from classifiers.exercises.showing import show


@checker
def check_count_parameters(count_parameters: Function) -> None:
    """The number of weights and biases in a network of given sizes."""
    expect(
        count_parameters,
        {"sizes": [4, 7, 3]},
        59,
        {
            "It counts the weights but not the biases.": 49,
            "It gives a bias to each input of a layer, not each unit.": 60,
            "It gives the inputs biases too.": 63,
            "It gives a layer one bias; each unit has its own.": 51,
            "It leaves out the last layer.": 35,
            "It counts the units, not their weights and biases.": 14,
        },
    )
    for draw in draws():
        sizes = [draw.count() for _ in range(draw.count())] + [draw.count(2)]
        right = sum(n_out * (n_in + 1) for n_in, n_out in pairwise(sizes))
        expect(count_parameters, {"sizes": sizes}, right)


@checker
def check_diamond(diamond: Function) -> None:
    """A hidden layer whose logit is positive where |x1| + |x2| < 1."""
    W, b, w_last, b_last = _parameters(attempt(diamond))

    def compare(X: Array) -> None:
        X = X[abs(abs(X).sum(axis=1) - 1) > 1e-4]  # Rounding decides the edge.
        inside = abs(X).sum(axis=1) < 1
        positive = np.maximum(0, X @ W.T + b) @ w_last + b_last > 0
        wrong = positive != inside
        if wrong.all() and inside.any():
            raise Wrong("The sign is reversed: it must be positive inside.")
        if wrong.any():
            row = wrong.argmax()
            raise Wrong(
                f"The point {show(tuple(X[row]))} is "
                f"{'inside' if inside[row] else 'outside'} the diamond, but "
                f"its logit is {'' if positive[row] else 'not '}positive."
            )

    ticks = np.arange(-40, 41) / 20
    compare(np.array([(x1, x2) for x1 in ticks for x2 in ticks]))
    for draw in draws():
        X = draw.numbers(draw.count(), 2)
        angle = draw.rng.uniform(0, 2 * np.pi)
        edge = np.array([np.cos(angle), np.sin(angle)])
        edge /= abs(edge).sum()
        compare(np.vstack([(0, 0), X, 0.999 * edge, 1.001 * edge]))


def _parameters(answer: object) -> list[Array]:
    """W, b, w_last and b_last, as arrays whose shapes fit together."""
    parts = answer if isinstance(answer, tuple | list) else []
    arrays = [A for A in map(as_numbers, parts) if A is not None]
    if not len(parts) == len(arrays) == 4:
        raise Wrong("It should return W, b, w_last and b_last, as numbers.")
    n, shapes = arrays[1].size, tuple(A.shape for A in arrays)
    if shapes != ((n, 2), (n,), (n,), ()):
        raise Wrong(
            "With n hidden units the shapes must be (n, 2), (n,), (n,) and "
            f"a single number, not {shapes}."
        )
    return arrays


@checker
def check_shuffled_batches(shuffled_batches: Function) -> None:
    """One epoch's batches of examples, each with its own label."""
    X, labels = np.arange(46.0).reshape(23, 2), np.arange(23)
    first, again, second = (
        _epoch(shuffled_batches, X, labels, 5, seed) for seed in (0, 0, 1)
    )
    if first != again:
        raise Wrong("The same seed gives different batches: shuffle with rng.")
    if first == second:
        raise Wrong("The order is always the same: shuffle with rng.")
    if sorted(map(sorted, first)) == sorted(map(sorted, second)):
        raise Wrong("Shuffle before cutting, so that the batches change.")
    for seed, draw in enumerate(draws()):
        B = draw.count() * draw.count()
        data = draw.numbers(B, draw.count()), draw.labels(B, draw.count())
        _epoch(shuffled_batches, *data, draw.count(), seed)


def _epoch(
    function: Function, X: Array, labels: Integers, size: int, seed: int
) -> list[list[list[float]]]:
    """The batches, if they are valid, with each label joined to its row."""

    def listed(*arguments: object) -> object:
        answer = function(*arguments)
        return list(answer) if isinstance(answer, Iterator) else answer

    rng = np.random.default_rng(seed)
    answer = attempt(listed, X=X, labels=labels, size=size, rng=rng)
    try:
        batches = [_joined(*pair) for pair in answer]
    except (TypeError, ValueError):
        raise Wrong(
            "It should return a list of (X, labels), with one label for each "
            f"row, not {show(answer)}."
        ) from None
    sizes = [len(batch) for batch in batches]
    right = [min(size, len(X) - start) for start in range(0, len(X), size)]
    case = f"With len(X) = {len(X)} and size = {size}"
    if sizes == [*right, 0]:
        raise Wrong(f"{case}, it returns an empty last batch.")
    if sizes == right[:-1] and right[-1] < size:
        raise Wrong(f"{case}, it drops the short last batch.")
    if sizes != right:
        raise Wrong(
            f"{case}, the batches have the sizes {show(sizes)}, "
            f"not {show(right)}."
        )
    rows = sorted(row for batch in batches for row in batch)
    if [row[:-1] for row in rows] != sorted(X.tolist()):
        raise Wrong(f"{case}, it does not use every example exactly once.")
    if rows != sorted(_joined(X, labels)):
        raise Wrong("Rows have lost their labels: use one order for both.")
    return batches


def _joined(X: Array, labels: Integers) -> list[list[float]]:
    """Each row of X, followed by its label."""
    return [
        [*map(float, x), float(label)]
        for x, label in zip(X, labels, strict=True)
    ]
