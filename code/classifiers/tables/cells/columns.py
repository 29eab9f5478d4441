"""What each column holds, and whether a model can learn from it."""

import re
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pandas as pd

from classifiers.tables.cells.dates import is_date, read_dates
from classifiers.tables.cells.numerals import read_numeral
from classifiers.tables.cells.spelling import tidy
from classifiers.tables.cells.values import (
    NO_VALUE,
    Numbers,
    check_case,
    read_categories,
    read_numbers,
)
from classifiers.tables.messages import TableError, count, lines, quote, some
from classifiers.tables.reading import Table

#: The most inputs that one column becomes. Rarer categories share the last.
MOST_CATEGORIES = 50

IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key)$|^(id[\W_].*|index|row|no\.?|nr\.?|#)$)"
    r"|[a-z](Id|ID)$|^Unnamed: 0$"
)
SERIAL = re.compile(r"(id|#|[\W_](no|nr|number)\.?)$", re.I)
#: Tickets and seats, such as PC 17599 and 12A, are no faulty quantities.
CODE = r"[^\W\d]|\d+[A-LN-Z]$"
DATE_NAME = r"(?i:(^|[\W_])(date|datum|fecha|timestamp)($|[\W_]))|[a-z]Date"
TIME_NAME = r"(?i)(day|time|when|_at|_on)$"


@dataclass
class Column:
    """A column's values, and any reason not to use them as a feature.

    Numbers are floats, and so are dates, as from `read_times`; NaN is missing.
    Categories and identifiers are strings, with `NO_VALUE` where missing.
    Text is as it was written, with "" where missing. A constant is "empty".
    """

    kind: Literal["number", "category", "identifier", "date", "text", "empty"]
    values: pd.Series
    unit: str = ""
    left_out: str = ""
    warnings: list[str] = field(default_factory=list)


def read_column(cells: pd.Series, table: Table, keep: bool) -> Column:
    """Read a column. `keep` takes identifiers and dates for plain values."""
    numbers = read_numbers(cells, table)
    read = _number_column if _is_numeric(numbers) else _word_column
    column = read(numbers, table, keep)
    if column.kind == "category" and not column.left_out:
        check_case(cells, table.options)
    if column.values.nunique(dropna=False) == 1:
        why = "empty" if numbers.gaps.all() else "the same value in every row"
        return Column("empty", column.values, left_out=why)
    return column


def read_times(cells: pd.Series, table: Table) -> pd.Series:
    """Floats that sort in time order, with NaN where a cell is missing.

    Dates become a spreadsheet's day numbers, and numbers stay as they are.
    """
    numbers = read_numbers(cells, table)
    if _is_numeric(numbers):
        times = pd.Series(numbers.values(table), cells.index)
    else:
        times = read_dates(cells.mask(numbers.gaps, ""))
    odd = cells if numbers.gaps.all() else cells[times.isna() & ~numbers.gaps]
    if not odd.empty:
        raise TableError(
            f"{quote(str(cells.name))} should hold times, but has "
            f"{_where(odd)}; write dates such as 2024-12-31, or numbers"
        )
    return times


def _number_column(numbers: Numbers, table: Table, keep: bool) -> Column:
    cells, name = numbers.cells, str(numbers.cells.name)
    values = pd.Series(numbers.values(table), cells.index)
    given = values.dropna()
    if not keep and re.search(DATE_NAME, name) and given.min() > 10_000:
        return Column("date", values, left_out="dates or times")
    # A spreadsheet counts the days of 1995 to 2035 from 34700 to 49674.
    unround = not (given % 1).any() and (given % 10).nunique() > 4
    days = re.search(TIME_NAME, name) or unround
    if not keep and days and given.between(34_700, 49_674).all():
        why = "dates as a spreadsheet's day numbers; if not, --keep it"
        return Column("date", values, left_out=why)
    unnamed = table.has_header and name == "column 1"  # as R and pandas write
    if not keep and (why := _identifies("row" if unnamed else name, given)):
        return Column("identifier", read_categories(cells, table), "", why)
    warnings = doubt_thousands(values, cells, table)
    if not numbers.odd.empty:
        warnings.append(
            f"{quote(name)} holds numbers, but {_where(numbers.odd)}. "
            f"{count(len(numbers.odd), 'such cell')} counted as missing."
        )
    return Column("number", values, numbers.unit, warnings=warnings)


def _word_column(numbers: Numbers, table: Table, keep: bool) -> Column:
    cells, odd = numbers.cells, numbers.odd
    given = cells[~numbers.gaps]
    sample = given.iloc[:: 1 + len(given) // 200]
    if not keep and sum(map(is_date, sample)) > 0.8 * len(sample):
        days = read_dates(cells.mask(numbers.gaps, ""))
        if days.count() > 0.8 * len(given):
            return Column("date", days, left_out="dates or times")

    values = read_categories(cells, table)
    distinct = values[values != NO_VALUE].nunique()
    unique = distinct > max(len(given) / 2, 8)
    many = unique or distinct > MOST_CATEGORIES
    codes = odd.drop_duplicates().str.match(CODE).sum() > 10
    figures = sample.map(lambda text: read_numeral(text).is_number)
    if figures.mean() > 0.5 and distinct > 12 and not codes:
        why = "numbers mixed with text" if many and not keep else ""
        warning = (
            f"{quote(str(cells.name))} is not used as numbers, because of "
            f"{_where(odd)}. Fix those cells, or mark them with --missing."
        )
        return Column("category", values, "", why, [warning])
    if many and sample.str.split().map(len).mean() >= 2.5:
        text = cells.mask(numbers.gaps, "").map(tidy).astype(object)
        return Column("text", text)
    if unique and not keep:
        why = f"an identifier ({distinct:,} values in {len(given):,} cells)"
        return Column("identifier", values, left_out=why)
    return Column("category", values)


def _where(cells: pd.Series) -> str:
    return f"{some(map(quote, cells.unique()), 3)} on {lines(cells.index)}"


def _is_numeric(numbers: Numbers) -> bool:
    """Numbers with a few slips; not categories such as 1, 2, "3 or more"."""
    if (odd := numbers.odd).empty:
        return bool(numbers.readable.any())
    readable = numbers.cells[numbers.readable]
    few = odd.nunique() <= 2 or len(odd) <= 0.05 * len(readable)
    most = len(odd) if few and readable.nunique() > 10 else len(readable) / 100
    return len(odd) < len(readable) and len(odd) <= max(1, most)


def doubt_thousands(
    values: pd.Series, cells: pd.Series, table: Table
) -> list[str]:
    """Among whole numbers such as 767, a 1.467 is probably a thousand."""
    is_whole = values == values.round()
    if table.options.decimal or not values[is_whole].abs().max() >= 100:
        return []
    broken = cells[values.notna() & ~is_whole]
    if broken.empty or not broken.str.contains(r"[.,]\d{3}(?!\d)").all():
        return []
    line, text = next(iter(broken.items()))
    mark = "comma" if "." in text else "point"
    return [
        f"{quote(str(cells.name))} has whole numbers, but {quote(text)} on "
        f"line {line} was read as {values[line]:g}. If it is in the "
        f"thousands, add {table.options.prefix}decimal {mark}."
    ]


def _identifies(name: str, values: pd.Series) -> str:
    distinct = values.nunique()
    if (values % 1).any() or distinct < 10:
        return ""
    named = IDENTIFIER.search(name) and distinct > min(len(values) / 2, 50)
    if named or (SERIAL.search(name) and (np.diff(values) > 0).all()):
        return "an identifier"  # as "USERID" is, and "paid" is not
    running = distinct == len(values) and np.ptp(values) < 1.1 * distinct
    return "a running number" if running else ""
