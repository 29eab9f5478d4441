"""Checkers for chapter 9's NumPy exercises."""

from itertools import pairwise

import numpy as np

from classifiers.exercises.cases import draws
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
    for draw in draws():
        widths = [draw.count() for _ in range(min(draw.count(2), 6))]
        arrays = [
            draw.numbers(*shape)
            for n_in, n_out in pairwise(widths)
            for shape in [(n_in, n_out), (n_out,)]
        ]
        expect(to_theta, {"arrays": arrays}, _flat([a.T for a in arrays]))


def _flat(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(arrays, axis=None)


@checker
def check_first_disagreement(first_disagreement: Function) -> None:
    """The first position at which two runs' losses differ."""
    ours = np.array([4.0, 3.0, 2.0, 1.0])
    either = "It misses a difference. Either run's loss can be the larger."
    none = "Runs that never differ by more than the tolerance give -1."
    equal = "A difference equal to the tolerance agrees."
    nan = "A NaN disagrees, but `nan > x` is False."
    cases: list[tuple[list[float], int, dict[str, int]]] = [
        ([0, 0.5, 0, 0], 1, {"Positions count from 0.": 2, either: -1}),
        ([0, 0.125, -0.5, 0], 2, {either: -1}),
        ([0.5, 0, 0, 0.75], 0, {"It skips the first difference.": 3}),
        ([0, 0, 0, 0], -1, {none: 0}),
        ([0, 0.25, 0, 0], -1, {equal: 1}),
        ([0, 0, np.nan, 0], 2, {nan: -1}),
    ]
    for change, right, mistakes in cases:
        expect(
            first_disagreement,
            {"ours": ours, "theirs": ours + change, "tolerance": 0.25},
            right,
            mistakes,
        )
    expect(
        first_disagreement,
        {"ours": ours + 900, "theirs": ours + 900.005, "tolerance": 0.001},
        0,
        {"The tolerance is absolute. (`np.isclose` adds a relative one.)": -1},
    )
    for draw in draws():
        # Multiples of a power of two add and subtract with no rounding.
        losses = np.round(64 * abs(draw.numbers(draw.count()))) / 64
        tolerance = draw.choice([2.0**-10, 2.0**-5, 0.25, 2.0])
        factors = draw.rng.choice([0, 0.5, 1, 1.125], len(losses))
        factors[draw.rng.integers(len(losses))] = draw.choice(
            [0, 0, 8, np.nan, np.inf]
        )
        other = losses + tolerance * factors
        ours, theirs = draw.choice([(losses, other), (other, losses)])
        expect(
            first_disagreement,
            {"ours": ours, "theirs": theirs, "tolerance": tolerance},
            next(iter(np.flatnonzero(~(factors <= 1))), -1),
        )
