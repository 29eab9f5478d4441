"""Reading rows to label, from a table whose format may differ."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from classifiers.tables.cells.columns import doubt_thousands
from classifiers.tables.cells.values import (
    SCALE,
    read_categories,
    read_numbers,
)
from classifiers.tables.messages import TableError, count, lines, quote, some
from classifiers.tables.options import Options
from classifiers.tables.reading import Table, read_table
from classifiers.tables.schema import Schema, tokens


@dataclass
class NewRows:
    """Rows to label, in the columns that the model was trained on."""

    table: Table
    X: pd.DataFrame
    warnings: list[str]


def read_file(
    path: str | Path, schema: Schema, options: Options | None = None
) -> NewRows:
    """Read a file by the rules that were learned from the training table."""
    options = schema.options(options)
    if not schema.has_header and options.header is None:
        options = replace(options, header=0)
    return read_rows(read_table(path, options, list(schema.places)), schema)


def read_rows(table: Table, schema: Schema) -> NewRows:
    """Find the features in a table, and point out values that are new."""
    X, warnings = {}, []
    for name, source in _match_columns(table, schema).items():
        cells, rule = table.cells[source], schema.rules[name]
        if rule.kind == "text":
            X[name] = tokens(cells)
            continue
        if rule.kind == "number":
            # Words that were missing in training, such as "n.d.", still are.
            numerals = cells.mask(cells.isin(rule.gaps), "")
            values = _numbers(numerals, table, rule.unit)
            warnings += doubt_thousands(values, cells, table)
            strange = (values - rule.mean).abs() > rule.reach
            strange |= values.isna() & rule.complete
            what = "missing or far outside the training values"
        else:
            values = read_categories(cells, table)
            strange = ~values.isin(rule.categories)
            what = "rare or never seen in training, and so ignored"
        if strange.any():
            odd = cells[strange]
            warnings.append(
                f"{quote(source)} has {count(len(odd), 'new value')} {what}: "
                f"{some(map(quote, odd.unique()), 3)} on {lines(odd.index)}."
            )
        X[name] = values
    return NewRows(table, pd.DataFrame(X), warnings)


def _match_columns(new: Table, old: Schema) -> dict[str, str]:
    """For each column of the model, its name in the new table."""
    if old.has_header and new.has_header:
        found = {name: new.named(name) for name in old.rules}
        if absent := [name for name, source in found.items() if not source]:
            raise TableError(
                f"the model needs the column {some(map(quote, absent))}, "
                f"but the columns are {new.listing()}; add it, or train "
                "without it with --drop"
            )
        return {name: source for name, source in found.items() if source}

    if old.has_header and new.options.header != 0:
        raise TableError(
            "found none of the training table's column names; add them, or "
            f"match columns by position with {new.options.prefix}header 0"
        )
    places = old.places
    width, target = max(places.values()), places[old.target]
    if max(new.positions) == width - 1:  # The target column is left out.
        places = {name: n - (n > target) for name, n in places.items()}
    needed = {places[name] for name in old.rules}
    if max(new.positions) > width or not needed <= set(new.positions):
        raise TableError(
            f"without names, columns go by position: give the {width} columns "
            "of the training table in their order, with or without the target"
        )
    return {name: new.positions[places[name]] for name in old.rules}


def _numbers(cells: pd.Series, table: Table, unit: str) -> pd.Series:
    numbers, name = read_numbers(cells, table), quote(str(cells.name))
    if not numbers.odd.empty:
        line, text = next(iter(numbers.odd.items()))
        raise TableError(
            f"{name} should hold numbers, but line {line} has {quote(text)}; "
            "fix it, or mark it as missing with --missing"
        )
    # 0.45 may or may not be 45%, 950 may not be 950M, and 3 lb is not 3 kg.
    units = {unit, numbers.unit}
    scaled = any(map(SCALE.fullmatch, units))
    unlike = len(units) > 1 and (scaled or "" not in units)
    if unlike and numbers.readable.any():
        raise TableError(
            f"{name} has the unit {quote(numbers.unit)} here and "
            f"{quote(unit)} in the training table; write both alike"
        )
    return pd.Series(numbers.values(table), cells.index)
