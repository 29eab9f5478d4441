"""A matrix whose rows are made dense and scaled only when they are used."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.network import CHUNK
from classifiers.scaling import Standardizer


@dataclass(frozen=True)
class LazyRows:
    """A wrapper for X (B, N) that prepares one batch of rows at a time.

    Training uses it in place of X, so that X is never copied whole.
    X holds finite floats, in an array or in one of SciPy's CSR matrices.
    """

    X: Any
    scale: Standardizer | None = None

    @property
    def shape(self) -> tuple[int, int]:
        return self.X.shape

    @property
    def dtype(self) -> np.dtype:
        return self.X.dtype

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, rows: Integers | slice) -> Array:
        batch = self.X[rows]
        if not isinstance(batch, np.ndarray):
            batch = batch.toarray()
        return self.scale(batch) if self.scale else batch

    def chunks(self, entries: int = 2**16) -> Iterator[tuple[slice, Array]]:
        """Yield (slice, rows) for all of X, about `entries` numbers each."""
        size = min(CHUNK, max(1, entries // self.shape[1]))
        for start in range(0, len(self), size):
            rows = slice(start, start + size)
            yield rows, self[rows]


#: What training takes its batches from.
Rows = Array | LazyRows
