"""Four ways to cut folds: at random, by group, by time and in file order."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from classifiers.arrays import Array, Integers
from classifiers.tables.folds import (
    FEWEST_GROUPS,
    FOLDS,
    check_enough,
    deal_folds,
    find_groups,
)
from classifiers.tables.messages import TableError, count, quote

#: The interval counts blocks, so a fold of consecutive rows has two of them.
BLOCKS = 2 * FOLDS


@dataclass(frozen=True)
class Plan:
    """Each row's fold, and the group of related rows that it belongs to."""

    kind: str  # "random", "group", "time" or "order"
    column: str | None  # the one that the folds were cut by
    folds: Integers
    groups: Integers
    how: str  # a sentence for the user
    doubt: str = ""  # why rows may be related, if the table cannot settle it
    flaw: str = ""  # why no folds can be trusted on this table


def at_random(X: pd.DataFrame, labels: Integers, seed: int) -> Plan:
    """Single rows, except that identical ones stay together."""
    groups = find_groups(X)
    _, first_rows = np.unique(groups, return_index=True)
    check_enough(labels[first_rows], len(first_rows))
    folds = deal_folds(groups, labels, seed)
    how = "Rows were assigned to folds at random."
    return Plan("random", None, folds, groups, how)


def by_group(
    groups: Integers, labels: Integers, seed: int, column: str | None, who: str
) -> Plan:
    """Whole groups. `who` completes "Rows with ..."."""
    groups = pd.factorize(groups)[0]
    _check_values(column, groups)
    how = (
        f"Rows with {who} were kept in one fold, so each of the "
        f"{count(groups.max() + 1, 'group')} was tested as a new one."
    )
    return Plan("group", column, deal_folds(groups, labels, seed), groups, how)


def by_time(times: pd.Series, labels: Integers, column: str) -> Plan:
    """Whole periods. Rows with no time count as the latest."""
    undated = times.isna().sum()
    times = times.reset_index(drop=True).fillna(np.inf)
    _check_values(column, times)
    how = f"Each fold is one period of {quote(column)}"
    # If the classes were collected one after another, a period would hold a
    # whole class, and nothing would be left to learn it from.
    changes = np.count_nonzero(np.diff(labels[times.argsort(kind="stable")]))
    spans = times.groupby(labels).nunique()
    strata, flaw = np.zeros_like(labels), ""
    if changes < 2 * len(spans):
        flaw = (
            f"By {quote(column)}, the classes were recorded one after "
            "another. Anything that changed over time tells them apart, so no "
            "test on this table shows the accuracy on new rows. That takes "
            "rows of different classes from the same time."
        )
        if spans.median() >= FOLDS:
            strata, how = labels, f"{how} within each class"
    before = times.groupby(strata).rank(method="min", pct=True) - 1e-9
    blocks = np.unique((BLOCKS * before).astype(int), return_inverse=True)[1]
    if blocks.max() + 1 < FEWEST_GROUPS:  # One time has most of the rows.
        blocks = np.unique(times, return_inverse=True)[1]
    folds = blocks * min(FOLDS, blocks.max() + 1) // (blocks.max() + 1)
    how += ", tested by a model trained on the other periods."
    if undated:
        how += f" {count(undated, 'row')} with no time counted as the latest."
    return Plan("time", column, folds, blocks, how, flaw=flaw)


def in_order(features: Array, strata: Integers, copies: Integers) -> Plan:
    """Consecutive rows of each stratum. Copies follow their first row."""
    blocks = np.empty(len(strata), dtype=int)
    for rows in pd.Series(strata).groupby(strata).indices.values():
        blocks[rows] = _cut(features[rows])
    blocks = blocks[np.unique(copies, return_index=True)[1]][copies]
    how = (
        "Each fold is a run of consecutive rows of each class, so that "
        "neighbors in the file stay together."
    )
    return Plan("order", None, blocks * FOLDS // BLOCKS, blocks, how)


def _cut(features: Array) -> Integers:
    """Blocks of about equal length, each ending where the features jump."""
    B = len(features)
    jumps = np.append(0, (np.diff(features, axis=0) ** 2).sum(axis=1))
    reach = min(B // BLOCKS // 2, 50)
    starts = [
        at - reach + jumps[at - reach : at + reach + 1].argmax()
        for at in np.arange(1, BLOCKS) * B // BLOCKS
    ]
    return np.searchsorted(starts, np.arange(B), side="right")


def _check_values(column: str | None, values: Integers | pd.Series) -> None:
    if (found := len(np.unique(values))) < FEWEST_GROUPS:
        raise TableError(
            f"{quote(str(column))} has {count(found, 'value')}, but cutting "
            f"folds by it takes at least {FEWEST_GROUPS}"
        )
