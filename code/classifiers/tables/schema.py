"""What a training table settled about its columns, for reading new rows."""

import math
from dataclasses import dataclass, field

import pandas as pd

from classifiers.tables.cells.columns import Column
from classifiers.tables.encoding import CategoryEncoding
from classifiers.tables.options import Options
from classifiers.tables.reading import Table
from classifiers.words import tokenize


@dataclass
class Rule:
    """How to read one feature, and which of its values are nothing new."""

    kind: str  # "number", "category" or "text"
    unit: str = ""
    gaps: list[str] = field(default_factory=list)  # words for "no number"
    complete: bool = False  # whether no number was missing
    mean: float = 0.0
    reach: float = 0.0  # A number farther than this from the mean is new.
    categories: list[str] = field(default_factory=list)


@dataclass
class Schema:
    """A table's columns and reading options, without any of its rows."""

    target: str
    places: dict[str, int]  # each column's position, from 1
    has_header: bool
    rules: dict[str, Rule]  # for the columns that are features
    missing: list[str]
    keep_case: bool
    usual_encoding: str | None

    def options(self, given: Options | None = None) -> Options:
        """The options for new rows: those `given`, and the training's."""
        training = Options(
            missing=tuple(self.missing),
            keep_case=self.keep_case,
            usual_encoding=self.usual_encoding,
        )
        return (given or Options()).after(training)


def feature_values(column: Column) -> pd.Series:
    """A column as the encoder takes it. A text becomes its tokens."""
    return tokens(column.values) if column.kind == "text" else column.values


def tokens(texts: pd.Series) -> pd.Series:
    """A tuple of tokens for each text."""
    return texts.map(lambda text: tuple(tokenize(text)))


def describe_columns(
    table: Table, target: str, features: dict[str, Column]
) -> Schema:
    """The schema of a table, from which these features were read."""
    return Schema(
        target=target,
        places={name: n for n, name in table.positions.items()},
        has_header=table.has_header,
        rules={n: _rule(c, table.cells[n]) for n, c in features.items()},
        missing=list(table.options.missing),
        keep_case=table.options.keep_case,
        usual_encoding=table.options.usual_encoding,
    )


def _rule(column: Column, cells: pd.Series) -> Rule:
    values = column.values
    if column.kind == "text":
        return Rule("text")
    if column.kind != "number":
        known = CategoryEncoding.fit(values).categories
        return Rule("category", categories=known)
    mean, spread = float(values.mean()), float(values.std(ddof=0))
    # In whole standard deviations, so that no row's own value is stored.
    farthest = (values - mean).abs().max() / spread if spread else 0
    return Rule(
        "number",
        unit=column.unit,
        gaps=sorted(set(cells.loc[values.index[values.isna()]])),
        complete=not values.hasnans,
        mean=mean,
        reach=max(spread * max(10, math.ceil(farthest)), 1e-100),
    )
