"""Seeded cases for checkers, from the smallest and simplest upward.

A checker first tries a few fixed cases, chosen to give known mistakes away.
It then loops over `draws()`. The draws grow, so the first case that fails is
the smallest that does, and the easiest to trace by hand.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from classifiers.arrays import Array, Integers

Option = TypeVar("Option")

SIZES = (1, 2, 3, 4, 6, 12)
#: None stands for small whole numbers, which make zeros, ties and equalities.
SCALES = (None, None, 1.0, 1.0, 0.01, 100.0)


@dataclass(frozen=True)
class Draw:
    """A source of the arguments of one case."""

    size: int
    scale: float | None
    rng: np.random.Generator

    def count(self, least: int = 1) -> int:
        """A length of at least `least`. Each call is drawn anew."""
        return least + int(self.rng.integers(self.size))

    def numbers(self, *shape: int) -> Array:
        """An array of floats of both signs, at this draw's scale."""
        if self.scale is None:
            return self.rng.integers(-2, 3, shape).astype(float)
        return self.scale * self.rng.normal(size=shape).round(3)

    def number(self) -> float:
        """One such float."""
        return float(self.numbers(1)[0])

    def positive(self) -> float:
        """One float above zero, at this draw's scale."""
        return abs(self.number()) or self.scale or 1.0

    def labels(self, rows: int, classes: int) -> Integers:
        """Labels from 0 to classes - 1. Some classes may be absent."""
        return self.rng.integers(classes, size=rows).astype(int)

    def signs(self, rows: int) -> Integers:
        """Labels that are -1 or +1."""
        return 2 * self.labels(rows, 2) - 1

    def choice(self, options: Sequence[Option]) -> Option:
        """One of the options."""
        return options[int(self.rng.integers(len(options)))]


def draws(each: int = 5) -> Iterator[Draw]:
    """The same draws every time: `each` for every size and scale."""
    rng = np.random.default_rng(0)
    for size in SIZES:
        for scale in SCALES:
            for _ in range(each):
                yield Draw(size, scale, rng)
