"""Checkers for chapter 15."""

import numpy as np

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


@checker
def check_worst_pair(worst_pair: Function) -> None:
    """The two classes that are most often mistaken for each other."""
    confusion = np.array(
        [[50, 0, 5, 1], [0, 55, 2, 7], [4, 0, 60, 0], [2, 1, 0, 30]]
    )
    expect(
        worst_pair,
        {"confusion": confusion},
        (0, 2),
        {
            "It counts the right answers on the diagonal.": (2, 2),
            "It counts one direction only; add the two.": (1, 3),
            "Put the smaller class first.": (2, 0),
        },
    )
    confusion = np.array(
        [[9, 2, 0, 0], [0, 9, 1, 0], [4, 1, 9, 0], [0, 0, 0, 9]]
    )
    expect(
        worst_pair,
        {"confusion": confusion},
        (0, 2),
        {"It ignores the mistakes below the diagonal.": (0, 1)},
    )
    for draw in draws():
        M, most = draw.count(2), draw.choice([2, 10, 1000])
        confusion = draw.rng.integers(most, size=(M, M))
        both_ways = np.triu(confusion + confusion.T, 1)
        # One more mistake, in either direction, breaks any tie.
        pairs = np.transpose(np.triu_indices(M, 1))
        tied = [(a, b) for a, b in pairs if both_ways[a, b] == both_ways.max()]
        a, b = draw.choice(tied)
        confusion[draw.choice([(a, b), (b, a)])] += 1
        expect(worst_pair, {"confusion": confusion}, (a, b))
    confusion = np.ones((100, 100), dtype=int)
    confusion[99, 42] = 2
    expect(worst_pair, {"confusion": confusion}, (42, 99))


@checker
def check_max_pool(max_pool: Function) -> None:
    """The largest value in each square block of an image."""
    image = np.array([[1.0, 5, 2, 0, -3, -1], [3.0, 4, 8, 6, -2, -4]])
    expect(
        max_pool,
        {"image": image, "size": 2},
        np.array([[5, 8, -1]]),
        {
            "It takes each block's mean, not its maximum.": [[3.25, 4, -2.5]],
            "It takes each block's first pixel.": [[1, 2, -3]],
            "A block of negative values has a negative maximum.": [[5, 8, 0]],
            "It groups pixels along the rows, not into squares.": [[5, 4, 8]],
            "A block's pixels must be neighbors; check the axes.": [[6, 5, 8]],
        },
    )
    expect(
        max_pool,
        {"image": np.arange(54.0).reshape(6, 9), "size": 3},
        np.array([[20, 23, 26], [47, 50, 53]]),
    )
    for draw in draws(2):
        down, across, size = draw.count(), draw.count(), min(draw.count(), 5)
        image = draw.numbers(down * size, across * size)
        right = image.reshape(down, size, across, size).max(axis=(1, 3))
        expect(max_pool, {"image": image, "size": size}, right)
