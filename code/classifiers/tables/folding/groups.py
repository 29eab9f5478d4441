"""Groups of rows, and how their sizes and labels are distributed."""

import numpy as np
import pandas as pd

from classifiers.arrays import Integers
from classifiers.tables.cells.values import NO_VALUE
from classifiers.tables.folds import FEWEST_GROUPS


def number_groups(values: pd.Series) -> Integers:
    """A number for each value. A row with no value is a group of its own."""
    if not pd.api.types.is_numeric_dtype(values):
        values = values.mask(values.isin([NO_VALUE, ""]))
    groups = pd.factorize(values)[0]
    return np.where(groups < 0, len(groups) + np.arange(len(groups)), groups)


def is_memorizable(groups: Integers, labels: Integers) -> bool:
    """Whether there are many small groups, nearly each with a single label."""
    sizes = np.bincount(pd.factorize(groups)[0])
    if len(sizes) < 15 or not 2 <= sizes.mean() <= 20:
        return False
    return is_pure(groups, labels)


def is_pure(groups: Integers, labels: Integers) -> bool:
    """Whether nearly every group has a single label."""
    return pd.Series(labels).groupby(groups).nunique().mean() < 1.1


def spread(groups: Integers, labels: Integers) -> float:
    """The number of groups that a typical row's class occurs in."""
    return pd.Series(groups).groupby(labels).transform("nunique").median()


def could_be_people(
    groups: Integers, labels: Integers, largest: float = 0.15
) -> bool:
    """Whether many rows share groups, and no group or class dominates."""
    sizes = np.bincount(groups)
    return bool(
        sizes.max() <= largest * len(groups)
        and sizes[sizes > 1].sum() >= 0.2 * len(groups)
        and spread(groups, labels) >= FEWEST_GROUPS
    )
