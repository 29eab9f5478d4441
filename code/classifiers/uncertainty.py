"""The Wilson interval and McNemar's test (chapter 12)."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from classifiers.arrays import Integers
from classifiers.input_checks import check_between, check_count
from classifiers.metrics import check_pair


def wilson_interval(
    right: int, total: int, level: float = 0.95
) -> tuple[float, float]:
    """The Wilson confidence interval for the proportion ``right / total``."""
    check_tally(right, total, level)
    z = NormalDist().inv_cdf((1 + level) / 2)  # 1.96 at the level 0.95
    center = (right + z**2 / 2) / (total + z**2)
    variance = right * (total - right) / total + z**2 / 4
    half = z * math.sqrt(variance) / (total + z**2)
    return max(center - half, 0.0), min(center + half, 1.0)


def check_tally(right: int, total: int, level: float) -> None:
    """Refuse counts that no test set could give, or an impossible level."""
    check_count("total", total)
    check_count("right", right, least=0)
    check_between("right", right, 0, total + 1)
    check_between("level", level, 0, 1)


class Comparison(NamedTuple):
    """How many examples each model alone got right, and the p-value."""

    only_first: int
    only_second: int
    p_value: float


def paired_comparison(
    first: Integers, second: Integers, labels: Integers
) -> Comparison:
    """McNemar's exact test of two models' predictions for one test set."""
    first_right = np.equal(*check_pair(first, labels))
    second_right = np.equal(*check_pair(second, labels))
    wins = int(np.sum(first_right & ~second_right))
    losses = int(np.sum(second_right & ~first_right))
    tail = coin_tail(min(wins, losses), tosses=wins + losses)
    return Comparison(wins, losses, min(2 * tail, 1.0))


def coin_tail(heads: int, tosses: int) -> float:
    """The chance that a fair coin shows at most this many heads."""
    # In logarithms, because 2 ** tosses soon outgrows a float.
    k = np.arange(1, heads + 1)
    log_ways = np.append(0, np.cumsum(np.log((tosses - k + 1) / k)))
    return float(np.exp(log_ways - tosses * math.log(2)).sum())
