"""Assigning rows to folds, so that related rows stay together."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from classifiers.arrays import Integers
from classifiers.tables.encoding import as_codes
from classifiers.tables.messages import TableError

FOLDS = 5
#: Nested cross-validation needs a fold each to train, choose and test on.
FEWEST_GROUPS = 3


def find_groups(X: pd.DataFrame) -> Integers:
    """A group number for each row. Rows with equal features share a group."""
    if math.prod(X.nunique(dropna=False).tolist()) <= len(X) / 2:
        # So few different rows are possible that repeats are not copies.
        return np.arange(len(X))
    hashes = pd.util.hash_pandas_object(as_codes(X), index=False)
    return pd.factorize(hashes)[0]


def deal_folds(groups: ArrayLike, labels: Integers, seed: int = 0) -> Integers:
    """Assign each row a fold, keeping the rows of a group together.

    The folds are stratified by the label of each group's first row.
    """
    _, first_rows, group_of_row = np.unique(
        np.asarray(groups), return_index=True, return_inverse=True
    )
    check_enough(labels, len(first_rows))
    order = np.random.default_rng(seed).permutation(len(first_rows))
    order = order[np.argsort(labels[first_rows][order], stable=True)]
    fold_of_group = np.empty_like(order)
    fold_of_group[order] = np.arange(len(order)) % FOLDS
    return fold_of_group[group_of_row]


def check_enough(labels: Integers, groups: int) -> None:
    """Refuse too few rows or groups to cross-validate."""
    second, first = np.sort(np.bincount(labels, minlength=2))[-2:]
    if first < FOLDS or second < 3:
        raise TableError(
            f"too few rows: the two largest classes have {first} and "
            f"{second} different rows, and need at least {FOLDS} and 3"
        )
    if groups < FEWEST_GROUPS:
        raise TableError(
            f"too few groups: found {groups}, and need {FEWEST_GROUPS}"
        )
