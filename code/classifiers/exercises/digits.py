"""Checkers for chapter 15."""

import numpy as np

from classifiers.exercises.checking import Function, checker, expect


@checker
def check_worst_pair(worst_pair: Function) -> None:
    """The two classes that are most often mistaken for each other."""
    confusion = np.array(
        [[50, 0, 7, 1], [0, 40, 2, 5], [1, 0, 60, 0], [2, 4, 0, 30]]
    )
    expect(
        worst_pair,
        {"confusion": confusion},
        (1, 3),
        {
            "It counts the right answers on the diagonal.": (2, 2),
            "It counts one direction only; add the two.": (0, 2),
            "Put the smaller class first.": (3, 1),
        },
    )
    expect(
        worst_pair,
        {"confusion": np.array([[9, 1, 0], [1, 9, 0], [3, 0, 9]])},
        (0, 2),
        {"It ignores the mistakes below the diagonal.": (0, 1)},
    )
    rng = np.random.default_rng(0)
    for M in rng.integers(2, 12, 20):
        confusion = rng.integers(0, 10, (M, M)) + 50 * np.eye(M, dtype=int)
        a, b = rng.choice(M, 2, replace=False)
        confusion[a, b] += 20  # No other pair can tie with this one.
        expect(worst_pair, {"confusion": confusion}, (min(a, b), max(a, b)))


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
        otherwise="It must work for any size, and for several rows of blocks.",
    )
    rng = np.random.default_rng(0)
    for down, across, size in rng.integers(1, 5, (20, 3)):
        image = rng.normal(size=(down * size, across * size))
        right = image.reshape(down, size, across, size).max(axis=(1, 3))
        expect(max_pool, {"image": image, "size": int(size)}, right)
