"""A confidence interval for an accuracy, when rows come in groups."""

import numpy as np
from scipy.special import stdtrit

from classifiers.arrays import Integers
from classifiers.uncertainty import wilson_interval


def grouped_interval(
    right: np.ndarray, labels: Integers, groups: Integers
) -> tuple[float, float]:
    """Wilson's 95% interval, for as many independent rows as these are worth.

    `right` says which rows were predicted correctly.
    """
    effect = design_effect(right, groups)
    if np.sum(~right) < 5:  # Too few mistakes to show whether they cluster.
        effect = max(effect, design_effect(labels == labels[0], groups))
    # The effect is itself an estimate, so with few groups Student's t counts.
    effect *= (stdtrit(len(np.unique(groups)) - 1, 0.975) / 1.96) ** 2
    total = max(1, round(len(right) / effect))
    low, high = wilson_interval(round(right.mean() * total), total)
    return min(low, right.mean()), max(high, right.mean())


def design_effect(values: np.ndarray, groups: Integers) -> float:
    """How many times the groups multiply the variance of the values' mean.

    It is 1 for unrelated rows, and a group's size if its rows are copies.
    """
    groups = np.unique(groups, return_inverse=True)[1]
    deviations = values - values.mean()
    if not deviations.any() or not groups.any():
        return 1.0
    # The jackknife: how far the mean moves when each group is left out.
    others = 1 - np.bincount(groups) / len(groups)
    moves = np.bincount(groups, deviations) / others
    between = np.sum(moves**2) * (1 - 1 / len(moves))
    return max(1.0, between / np.sum(deviations**2))
