"""Assigning rows to folds, so that no copy of a test row is trained on."""

import math
import warnings

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedKFold

from classifiers.arrays import Integers
from classifiers.tables.messages import TableError

FOLDS = 5


def find_groups(X: pd.DataFrame) -> Integers:
    """A group number for each row. Rows with equal features share a group."""
    if math.prod(X.nunique(dropna=False).tolist()) <= len(X) / 2:
        # So few different rows are possible that repeats are not copies.
        return np.arange(len(X))
    return pd.factorize(pd.util.hash_pandas_object(X, index=False))[0]


def deal_folds(groups: ArrayLike, labels: Integers, seed: int = 0) -> Integers:
    """Assign each row a fold, keeping the rows of a group together.

    The folds are stratified by the label of each group's first row.
    """
    _, first_rows, group_of_row = np.unique(
        np.asarray(groups), return_index=True, return_inverse=True
    )
    group_labels = labels[first_rows]
    check_enough(group_labels)
    splitter = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    fold_of_group = np.empty(len(first_rows), dtype=int)
    with warnings.catch_warnings(action="ignore"):  # about rare classes
        for k, (_, held) in enumerate(
            splitter.split(first_rows, group_labels)
        ):
            fold_of_group[held] = k
    return fold_of_group[group_of_row]


def check_enough(labels: Integers) -> None:
    """Refuse labels that could leave a training set with one class."""
    second, first = np.sort(np.bincount(labels, minlength=2))[-2:]
    if first < FOLDS or second < 3:
        raise TableError(
            f"too few rows: the two largest classes have {first} and "
            f"{second} different rows, and need at least {FOLDS} and 3"
        )
