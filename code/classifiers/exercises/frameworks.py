"""Checkers for chapter 9's NumPy exercises."""

from itertools import pairwise

import numpy as np

from classifiers.exercises.checking import Function, checker, expect


@checker
def check_to_theta(to_theta: Function) -> None:
    """Keras's list of arrays as the book's one long vector."""
    for shapes in [[(2, 2), (2,), (2, 2), (2,)], [(2, 3), (3,)]]:
        sizes = [np.prod(shape) for shape in shapes]
        pieces = np.split(np.arange(1.0, sum(sizes) + 1), np.cumsum(sizes))
        arrays = [p.reshape(s) for p, s in zip(pieces, shapes, strict=False)]
        turned = [array.T for array in arrays]
        expect(
            to_theta,
            {"arrays": arrays},
            _flat(turned),
            {
                "It does not transpose the kernels; a reshape is not a "
                "transpose.": _flat(arrays),
                "Each layer's biases follow its own weights.": _flat(
                    turned[::2] + turned[1::2]
                ),
                "It leaves out the biases.": _flat(turned[::2]),
            },
        )
    rng = np.random.default_rng(0)
    for _ in range(20):
        sizes = rng.integers(1, 6, size=rng.integers(2, 6))
        arrays = [
            rng.normal(size=shape)
            for n_in, n_out in pairwise(sizes)
            for shape in [(n_in, n_out), (n_out,)]
        ]
        expect(to_theta, {"arrays": arrays}, _flat([a.T for a in arrays]))


def _flat(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(arrays, axis=None)


@checker
def check_first_disagreement(first_disagreement: Function) -> None:
    """The first position at which two runs' losses differ."""
    ours = np.array([4.0, 3.0, 2.0, 1.0])
    none = "Runs that never differ by more than the tolerance give -1."
    for change, right, diagnosis in [
        ([0, 0.125, -0.5, -0.75], 2, "Find the first large difference."),
        ([0, 0.5, 0, -0.5], 1, "It can differ in either direction."),
        ([0.5, 0, 0, 0], 0, "Positions count from 0."),
        ([0, 0.125, 0, 0], -1, none),
        ([0, 0.25, 0, 0], -1, "A difference equal to the tolerance agrees."),
        ([0, 0, np.nan, 1], 2, "A NaN disagrees, but `nan > x` is False."),
    ]:
        expect(
            first_disagreement,
            {"ours": ours, "theirs": ours + change, "tolerance": 0.25},
            right,
            otherwise=diagnosis,
        )
    rng = np.random.default_rng(0)
    for _ in range(30):
        ours = rng.uniform(0, 5, size=rng.integers(1, 12))
        tolerance = 10.0 ** rng.integers(-9, 0)
        factors = rng.choice([-0.5, 0, 0.5, 0.9, -2, 2], size=len(ours))
        theirs = ours + tolerance * factors
        expect(
            first_disagreement,
            {"ours": ours, "theirs": theirs, "tolerance": tolerance},
            next(iter(np.flatnonzero(abs(factors) > 1)), -1),
        )
