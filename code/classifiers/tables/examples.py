"""From a table of text to features and labels."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import pandas as pd

from classifiers.arrays import Integers
from classifiers.tables.cells.columns import (
    MOST_CATEGORIES,
    Column,
    read_column,
    read_times,
)
from classifiers.tables.cells.labels import read_labels
from classifiers.tables.cells.limits import check_size
from classifiers.tables.cells.values import read_categories
from classifiers.tables.folding.names import says_who
from classifiers.tables.giveaways import gives_away
from classifiers.tables.messages import TableError, quote, some
from classifiers.tables.reading import Table
from classifiers.tables.schema import Schema, describe_columns, feature_values

#: Why a column that the folds are cut by is no feature.
FOR_FOLDS = "used to cut the folds"


@dataclass
class Examples:
    """The labeled rows of a table, and the columns to use as features."""

    X: pd.DataFrame  # floats with NaN, categories, and tuples of tokens
    labels: Integers  # from 0 to M - 1
    classes: list[str]
    target: str
    units: dict[str, str]  # for each column of numbers
    left_out: dict[str, str]  # the reason for each unused column
    giveaways: list[str]
    notes: list[str]
    warnings: list[str]
    schema: Schema  # how to read more rows like these
    unused: dict[str, Column]  # They may still show which rows are related.
    kept: set[str]  # the columns that the user insisted on
    group: pd.Series | None  # the columns named for the folds, if any
    time: pd.Series | None


def find_examples(
    table: Table,
    target: str | int,
    drop: Sequence[str | int] = (),
    keep: Sequence[str | int] = (),
    real_labels: Sequence[str] = (),
    *,
    group: str | int | None = None,
    time: str | int | None = None,
) -> Examples:
    """Split a table into the `target` column and those that may predict it.

    Give a column by its name or its position, counted from 1. Those in `drop`
    are left out, and those in `keep` are used even if they look like
    identifiers. `real_labels` are classes that look like missing values, such
    as "NA". `group` says who each row is about, and `time` says when.
    """
    if len(table.positions) < 2:
        raise TableError(
            f"found only one column, {table.listing()}; if there are more, "
            "say what separates them with --separator"
        )
    target = table.column(target)
    who, when = (c if c is None else table.column(c) for c in (group, time))
    kept = set(map(table.column, keep))
    aside = {name: FOR_FOLDS for name in (who, when) if name}
    aside |= dict.fromkeys(map(table.column, drop), "dropped on request")
    if target in aside:
        raise TableError(
            f"{quote(target)} is the target; it cannot be {aside[target]}"
        )
    found = read_labels(table, target, real_labels)
    labels = found.numbers.to_numpy()
    cells = table.cells.loc[found.numbers.index].drop(columns=target)
    columns = _read_columns(cells, table, aside, kept)

    unused = {name: c for name, c in columns.items() if c.left_out}
    used = {name: c for name, c in columns.items() if name not in unused}
    if not used:
        reasons = (
            f"{quote(name)}: {c.left_out}" for name, c in unused.items()
        )
        raise TableError(
            f"no column is left to learn from ({some(reasons)}); "
            "--keep COLUMN overrules such a reason"
        )
    X = pd.DataFrame({name: feature_values(c) for name, c in used.items()})
    kinds = pd.Series({name: column.kind for name, column in used.items()})
    sizes = X.loc[:, kinds == "category"].nunique()
    inputs = X.shape[1] + sizes.clip(upper=MOST_CATEGORIES).sum()
    check_size("numbers after encoding", len(X) * inputs)

    giveaways = [
        name
        for name in X.loc[:, kinds != "text"]
        if gives_away(X[name], labels)
    ]
    notes = [
        f"{quote(name)} has {size:,} categories; all but the "
        f"{MOST_CATEGORIES} most common count as one."
        for name, size in sizes[sizes > MOST_CATEGORIES].items()
    ]
    warnings = [
        f"{quote(name)} gives the label away almost on its own. If it is "
        "not known until the label is, leave it out with --drop."
        for name in giveaways
    ]
    warnings += [text for c in columns.values() for text in c.warnings]
    return Examples(
        X=X,
        labels=labels,
        classes=found.classes,
        target=target,
        units={n: c.unit for n, c in used.items() if c.kind == "number"},
        left_out={name: column.left_out for name, column in unused.items()},
        giveaways=giveaways,
        notes=table.notes + found.notes + notes,
        warnings=found.warnings + warnings,
        schema=describe_columns(table, target, used),
        unused=unused,
        kept=kept,
        group=read_categories(cells[who], table) if who else None,
        time=read_times(cells[when], table).rename(when) if when else None,
    )


def _read_columns(
    cells: pd.DataFrame, table: Table, aside: dict[str, str], kept: set[str]
) -> dict[str, Column]:
    """Every column, with a reason on each that is not to be a feature."""
    columns = {}
    for name, text in cells.items():
        if name in aside and not (name in kept and aside[name] == FOR_FOLDS):
            column = Column("empty", text)
            with suppress(TableError):  # A fault may be why it was dropped.
                column = read_column(text, table, keep=False)
            column = replace(column, left_out=aside[name], warnings=[])
        else:
            column = read_column(text, table, keep=name in kept)
            if name not in kept and says_who(name, column):
                column.left_out = "it says who each row is about"
        columns[name] = replace(column, values=column.values.rename(name))
    return columns
