"""The ways to cut folds that a table's columns and order suggest."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from classifiers.arrays import Array, Integers
from classifiers.tables.cells.values import NO_VALUE
from classifiers.tables.encoding import kind_of
from classifiers.tables.examples import Examples
from classifiers.tables.folding import names, plans
from classifiers.tables.folding.likeness import (
    contrast,
    near_copies,
    sort_runs,
)
from classifiers.tables.folding.plans import Plan
from classifiers.tables.folds import FEWEST_GROUPS, find_groups
from classifiers.tables.messages import quote

#: A contrast below this in some column is worth the time of a test.
ALIKE = 0.7
#: "S01_2" and "S01_2.wav" may both be rows of "S01".
LAST_PART = r"[-_./ ][^-_./ ]+$"


def number_groups(values: pd.Series) -> Integers:
    """A number for each value. A row with no value is a group of its own."""
    groups = pd.factorize(values.mask(values.isin([NO_VALUE, ""])))[0]
    return np.where(groups < 0, len(groups) + np.arange(len(groups)), groups)


def by_column(examples: Examples, values: pd.Series, seed: int) -> Plan:
    """Folds that keep the rows with equal values of a column together."""
    name, groups = str(values.name), number_groups(values)
    who = f"the same {quote(name)}"
    return plans.by_group(groups, examples.labels, seed, name, who)


def stated(examples: Examples, seed: int) -> Iterator[Plan]:
    """A plan for each column that plainly names a person or gives a date."""
    labels = examples.labels
    for name, column in examples.unused.items():
        if names.says_who(name, column):
            groups = number_groups(column.values)
            repeats = np.bincount(groups).max() > 1
            if repeats and _spread(groups, labels) >= 2:
                yield by_column(examples, column.values, seed)
    for name, column in examples.unused.items():
        times = column.values
        is_time = column.kind == "date" and not names.is_birth(name)
        if is_time and times.nunique() >= 5 and times.isna().mean() < 0.1:
            yield plans.by_time(times, labels, name)


def suspected(
    examples: Examples, R: pd.DataFrame, seed: int
) -> Iterator[Plan]:
    """Plans for signs of related rows. R holds the features' `ranks`."""
    yield from _group_columns(examples, R, seed)
    yield from _near_copies(examples, R, seed)
    yield from _time_columns(examples, R)
    yield from _file_order(examples, R.to_numpy())


def is_memorizable(groups: Integers, labels: Integers) -> bool:
    """Whether there are many small groups, nearly each with a single label."""
    sizes = np.bincount(pd.factorize(groups)[0])
    if len(sizes) < 15 or not 2 <= sizes.mean() <= 20:
        return False
    return pd.Series(labels).groupby(groups).nunique().mean() < 1.1


def _spread(groups: Integers, labels: Integers) -> float:
    """The number of groups that a typical row's class occurs in."""
    return pd.Series(groups).groupby(labels).transform("nunique").median()


def _could_be_people(groups: Integers, labels: Integers) -> bool:
    sizes = np.bincount(groups)
    return bool(
        sizes.max() <= 0.15 * len(groups)
        and sizes[sizes > 1].sum() >= 0.2 * len(groups)
        and _spread(groups, labels) >= FEWEST_GROUPS
    )


def _groupings(examples: Examples) -> Iterator[tuple[pd.Series, str]]:
    """Each column and start of an identifier, with words for its groups."""
    for name, values in examples.X.items():
        if name not in examples.kept and kind_of(values) != "text":
            yield values, f"the same {quote(name)}"
    for name, column in examples.unused.items():
        if column.kind in ("number", "category", "identifier"):
            yield column.values, f"the same {quote(name)}"
        stems = column.values
        for _ in range(2 * (column.kind == "identifier")):
            stems = stems.str.replace(LAST_PART, "", regex=True)
            example = quote(stems.iloc[0])
            yield stems, f"the same start of {quote(name)}, such as {example},"


def _group_columns(
    examples: Examples, R: pd.DataFrame, seed: int
) -> Iterator[Plan]:
    """The three columns within whose values the rows are most alike."""
    labels, features = examples.labels, R.to_numpy()
    found: dict[tuple, tuple[str, Integers, str]] = {}
    for values, who in _groupings(examples):
        groups = number_groups(values)
        if values.nunique() < 8 or not _could_be_people(groups, labels):
            continue
        # Compare with the next few values, since rows of one age are alike
        # too, but no more so than rows a year apart.
        order = values.argsort(kind="stable").to_numpy()
        lag = 2 * len(groups) // values.nunique()
        ratios = contrast(features, order, groups, lag)[
            values.name != R.columns
        ]
        coded = kind_of(values) == "category"
        if coded and is_memorizable(groups, labels):
            ratios = np.zeros(1)
        if ratios.min(initial=1) < ALIKE:
            rank = (ratios.mean(), values.name in R, groups.tobytes())
            found.setdefault(rank, (str(values.name), groups, who))
    for rank in sorted(found)[:3]:
        name, groups, who = found[rank]
        plan = plans.by_group(groups, labels, seed, name, who)
        if name in examples.X or examples.unused[name].kind != "identifier":
            doubt = (
                f"Rows with {who} are alike, as rows about one person or "
                "thing would be."
            )
            plan = replace(plan, doubt=doubt)
        yield plan


def _near_copies(
    examples: Examples, R: pd.DataFrame, seed: int
) -> Iterator[Plan]:
    """Tight clusters, in a table small enough to compare every two rows."""
    measured = R.loc[:, R.nunique() > 20]
    if len(R) <= 5000 and measured.shape[1] >= 4:
        groups = near_copies(measured.to_numpy())
        if _could_be_people(groups, examples.labels):
            who = "nearly the same numbers"
            plan = plans.by_group(groups, examples.labels, seed, None, who)
            doubt = (
                "The rows come in clusters with nearly the same numbers, as "
                "repeated measurements of one person or thing would."
            )
            yield replace(plan, doubt=doubt)


def _time_columns(examples: Examples, R: pd.DataFrame) -> Iterator[Plan]:
    """Numbers along which the other columns drift."""
    columns = {name: examples.X[name] for name in R if name in examples.units}
    for name, column in examples.unused.items():
        if column.kind in ("number", "identifier"):
            columns[name] = pd.to_numeric(column.values, errors="coerce")
    features, everyone = R.to_numpy(), np.zeros(len(R), dtype=int)
    for name, times in columns.items():
        is_sorted = (
            times.is_monotonic_increasing or times.is_monotonic_decreasing
        )
        is_named = names.may_be_time(name) or name not in R
        if name in examples.kept or times.hasnans or times.nunique() < 5:
            continue
        if not (is_sorted or is_named):
            continue
        # Rows that are merely sorted are no closer than rows 20 apart.
        lag = len(R) // 3 if is_named else 20
        order = times.argsort(kind="stable").to_numpy()
        ratios = contrast(features, order, everyone, lag)[name != R.columns]
        summary = np.min if is_named else np.median
        if len(ratios) and summary(ratios) < ALIKE:
            doubt = (
                f"Rows that are close in {quote(name)} are alike, as rows "
                "recorded at about the same time would be."
            )
            plan = plans.by_time(times, examples.labels, name)
            yield replace(plan, doubt=doubt)


def _file_order(examples: Examples, features: Array) -> Iterator[Plan]:
    """Neighbors that are more alike than their class and any sort explain."""
    labels = examples.labels
    runs = sort_runs(examples.X, labels)
    strata = pd.factorize(runs * (labels.max() + 1) + labels)[0]
    size = len(strata) // (strata.max() + 1)
    order = np.argsort(strata, stable=True)
    if size < 10:
        return
    if contrast(features, order, strata, size // 4).min(initial=1) < ALIKE:
        plan = plans.in_order(features, strata, find_groups(examples.X))
        doubt = (
            "Rows that are next to each other in the file are alike, as rows "
            "about one person, or recorded at about the same time, would be."
        )
        yield replace(plan, doubt=doubt)
