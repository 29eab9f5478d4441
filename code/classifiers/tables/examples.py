"""From a table of text to features and labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from classifiers.arrays import Integers
from classifiers.tables.cells.columns import (
    MOST_CATEGORIES,
    Column,
    read_column,
)
from classifiers.tables.cells.labels import read_labels
from classifiers.tables.cells.limits import check_size
from classifiers.tables.giveaways import gives_away
from classifiers.tables.messages import TableError, quote, some
from classifiers.tables.reading import Table


@dataclass
class Examples:
    """The labeled rows of a table, and the columns to use as features."""

    X: pd.DataFrame  # floats with NaN where missing, and categories as text
    labels: Integers  # from 0 to M - 1
    classes: list[str]
    target: str
    units: dict[str, str]  # for each column of numbers
    left_out: dict[str, str]  # the reason for each unused column
    giveaways: list[str]
    notes: list[str]
    warnings: list[str]


def find_examples(
    table: Table,
    target: str | int,
    drop: Sequence[str | int] = (),
    keep: Sequence[str | int] = (),
    real_labels: Sequence[str] = (),
) -> Examples:
    """Split a table into the `target` column and those that may predict it.

    Give a column by its name or its position, counted from 1. Those in `drop`
    are left out, and those in `keep` are used even if they look like
    identifiers. `real_labels` are classes that look like missing values, such
    as "NA".
    """
    if len(table.positions) < 2:
        raise TableError(
            f"found only one column, {table.listing()}; if there are more, "
            "say what separates them with --separator"
        )
    target = table.column(target)
    dropped = set(map(table.column, drop))
    kept = set(map(table.column, keep))
    if target in dropped:
        raise TableError(f"{quote(target)} is the target; do not drop it")
    found = read_labels(table, target, real_labels)
    labels = found.numbers.to_numpy()

    used: dict[str, Column] = {}
    left_out, doubts = {}, []
    for name, cells in table.cells.loc[found.numbers.index].items():
        if name in dropped:
            left_out[name] = "dropped on request"
        elif name != target:
            column = read_column(cells, table, keep=name in kept)
            doubts += column.warnings
            if column.left_out:
                left_out[name] = column.left_out
            else:
                used[name] = column
    if not used:
        reasons = (f"{quote(name)}: {why}" for name, why in left_out.items())
        raise TableError(
            f"no column is left to learn from ({some(reasons)}); "
            "--keep COLUMN overrules such a reason"
        )

    X = pd.DataFrame({name: column.values for name, column in used.items()})
    sizes = X.select_dtypes(exclude="number").nunique()
    inputs = X.shape[1] + sizes.clip(upper=MOST_CATEGORIES).sum()
    check_size("numbers after encoding", len(X) * inputs)
    giveaways = [name for name in X if gives_away(X[name], labels)]

    notes = table.notes + found.notes
    notes += [
        f"{quote(name)} has {size:,} categories; all but the "
        f"{MOST_CATEGORIES - 1} most common count as one."
        for name, size in sizes[sizes >= MOST_CATEGORIES].items()
    ]
    warnings = found.warnings + [
        f"{quote(name)} gives the label away almost on its own. If it is "
        "not known until the label is, leave it out with --drop."
        for name in giveaways
    ]
    return Examples(
        X=X,
        labels=labels,
        classes=found.classes,
        target=target,
        units={n: c.unit for n, c in used.items() if n not in sizes},
        left_out=left_out,
        giveaways=giveaways,
        notes=notes,
        warnings=warnings + doubts,
    )
