"""The ways to cut folds that a table's columns and order suggest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from classifiers.arrays import Array, Integers
from classifiers.tables.encoding import kind_of
from classifiers.tables.examples import Examples
from classifiers.tables.folding import names, plans
from classifiers.tables.folding.groups import (
    could_be_people,
    is_memorizable,
    is_pure,
    number_groups,
    spread,
)
from classifiers.tables.folding.likeness import (
    clusters,
    contrast,
    fill_times,
    sort_runs,
)
from classifiers.tables.folding.plans import Plan
from classifiers.tables.folds import FEWEST_GROUPS, find_groups
from classifiers.tables.messages import quote

#: A contrast below this in some column is worth the time of a test.
ALIKE = 0.7
#: Finding clusters takes a time that grows as the square of the rows.
MOST_TO_CLUSTER = 20_000
#: "S01_2" and "S01_2.wav" may both be rows of "S01".
LAST_PART = r"[-_./ ][^-_./ ]+$"


def by_column(examples: Examples, values: pd.Series, seed: int) -> Plan:
    """Folds that keep the rows with equal values of a column together."""
    name, groups = str(values.name), number_groups(values)
    who = f"the same {quote(name)}"
    return plans.by_group(groups, examples.labels, seed, name, who)


def stated(examples: Examples, seed: int) -> Iterator[Plan]:
    """A plan for each column that plainly names a person or gives a date."""
    labels = examples.labels
    for name, column in examples.unused.items():
        values = column.values
        if names.says_who(name, column):
            groups = number_groups(values)
            repeats = np.bincount(groups).max() > 1
            if repeats and spread(groups, labels) >= 2:
                plan = by_column(examples, values, seed)
                hint = f" If {quote(name)} names no person, --keep it."
                yield replace(plan, how=plan.how + hint)
        elif column.kind == "date" and not names.is_birth(name):
            enough = values.nunique() >= FEWEST_GROUPS
            if enough and values.isna().mean() < 0.1:
                yield plans.by_time(values, labels, name)


def in_turn(found: Iterable[Plan]) -> list[Plan]:
    """People before times, large groups first, in any order of columns."""
    return sorted(
        found, key=lambda p: (p.kind, p.groups.max(), p.groups.tobytes())
    )


def suspected(
    examples: Examples, R: pd.DataFrame, seed: int
) -> Iterator[Plan]:
    """Plans for signs of related rows. R holds the features' `ranks`."""
    yield from _group_columns(examples, R, seed)
    yield from _near_copies(examples, R, seed)
    yield from in_turn(_time_columns(examples, R))
    yield from _file_order(examples, R.to_numpy())


def is_sorted(values: pd.Series) -> bool:
    """Whether the values only rise, or only fall."""
    return values.is_monotonic_increasing or values.is_monotonic_decreasing


def is_clock(name: str | None, R: pd.DataFrame) -> bool:
    """Whether a feature is named like a time, and the file is in its order."""
    return name in R and names.may_be_time(str(name)) and is_sorted(R[name])


def _groupings(examples: Examples) -> Iterator[tuple[pd.Series, str]]:
    """Each column and start of an identifier, with words for its groups."""
    for name, values in examples.X.items():
        is_plain = name in examples.kept or names.recurs(name, values)
        if not is_plain and kind_of(values) != "text":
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
        if (distinct := values.nunique()) < 6:
            continue
        groups = number_groups(values)
        # A few large groups are plain categories, unless each has one label.
        coded = kind_of(values) == "category"
        largest = 1 / 3 if coded and is_pure(groups, labels) else 0.15
        if not could_be_people(groups, labels, largest):
            continue
        # Compare with the next few values, since rows of one age are alike
        # too, but no more so than rows a year apart.
        order = values.argsort(kind="stable").to_numpy()
        lag = 2 * len(groups) // distinct
        ratios = contrast(features, order, groups, lag)[
            values.name != R.columns
        ]
        # Along a quantity the label changes a few times; along a code, often.
        changes = np.count_nonzero(np.diff(labels[order]))
        coded = coded or changes > distinct / 4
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
    if len(R) > MOST_TO_CLUSTER or measured.shape[1] < 3:
        return
    gaps = examples.X[measured.columns].isna().to_numpy()
    for groups in clusters(measured.mask(gaps).to_numpy()):
        if could_be_people(groups, examples.labels):
            who = "nearly the same numbers"
            plan = plans.by_group(groups, examples.labels, seed, None, who)
            doubt = (
                "The rows come in clusters with nearly the same numbers, as "
                "repeated measurements of one person or thing would."
            )
            yield replace(plan, doubt=doubt)
            return


def _time_columns(examples: Examples, R: pd.DataFrame) -> Iterator[Plan]:
    """Numbers, and dates with many gaps, along which other columns drift."""
    columns = {name: examples.X[name] for name in R if name in examples.units}
    for name, column in examples.unused.items():
        if column.kind in ("number", "identifier"):
            columns[name] = pd.to_numeric(column.values, errors="coerce")
        elif column.kind == "date" and column.values.isna().mean() >= 0.1:
            columns[name] = column.values
    features, everyone = R.to_numpy(), np.zeros(len(R), dtype=int)
    for name, times in columns.items():
        is_named = names.may_be_time(name) or name not in R
        if name in examples.kept or names.recurs(name, times):
            continue
        if times.count() < len(times) / 2 or times.nunique() < 5:
            continue
        if not (is_sorted(times) or is_named):
            continue
        # Rows that are merely sorted are no closer than rows 20 apart.
        lag = len(R) // 3 if is_named else 20
        order = np.argsort(times.to_numpy(), stable=True)[: times.count()]
        ratios = contrast(features, order, everyone, lag)[name != R.columns]
        summary = np.min if is_named else np.median
        drifts = len(ratios) and summary(ratios) < ALIKE
        if drifts or is_clock(name, R):
            doubt = (
                f"Rows that are close in {quote(name)} are alike, as rows "
                "recorded at about the same time would be."
            )
            plan = plans.by_time(
                fill_times(times, features), examples.labels, name
            )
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
            "about one person, or recorded at about the same time, would be. "
            "Unrelated rows are alike too if the file was partly sorted."
        )
        yield replace(plan, doubt=doubt)
