"""The bootstrap: an interval for any score on a test set (chapter 12)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers, Seed
from classifiers.input_checks import check_between, check_count


def bootstrap(
    statistic: Callable[[Integers], float],
    size: int,
    resamples: int = 2000,
    seed: Seed = 0,
) -> Array:
    """Compute `statistic` on many draws of `size` rows with replacement."""
    check_count("size", size)
    check_count("resamples", resamples)
    rng = np.random.default_rng(seed)
    draws = (rng.integers(size, size=size) for _ in range(resamples))
    return np.array([statistic(rows) for rows in draws])


def percentile_interval(
    values: Array, level: float = 0.95
) -> tuple[float, float]:
    """The interval that holds the central fraction `level` of the values."""
    values = check_resampled(values, level)
    low, high = np.quantile(values, [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)


def check_resampled(values: ArrayLike, level: float) -> Array:
    """One finite number for each resample, and a level below 1."""
    check_between("level", level, 0, 1)
    values = np.asarray(values, dtype=float)
    if values.ndim != 1 or len(values) == 0:
        raise ValueError(
            "values must hold one number for each resample, "
            f"not shape {values.shape}"
        )
    if undefined := np.sum(~np.isfinite(values)):
        raise ValueError(
            f"the score is not finite in {undefined} of {len(values)} "
            "resamples; does a class have too few test examples?"
        )
    return values
