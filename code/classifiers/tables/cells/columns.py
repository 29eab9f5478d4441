"""What each column holds, and whether a model can learn from it."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from classifiers.arrays import Array
from classifiers.tables.cells.spelling import is_date
from classifiers.tables.cells.values import (
    NO_VALUE,
    Numbers,
    read_categories,
    read_numbers,
)
from classifiers.tables.messages import count, lines, quote, some
from classifiers.tables.reading import Table

#: The most inputs that one column becomes. Rarer categories share the last.
MOST_CATEGORIES = 50

IDENTIFIER = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key)$|^(id[\W_].*|index|row|no\.?|nr\.?|#)$)"
    r"|[a-z](Id|ID)$"
)
SERIAL = re.compile(r"(id|#|[\W_](no|nr|number)\.?)$", re.I)
DATE_NAME = re.compile(r"(?i:(^|[\W_])(date|datum|fecha)($|[\W_]))|[a-z]Date")


@dataclass
class Column:
    """A column's values, or the reason to leave it out."""

    values: pd.Series  # floats with NaN where missing, or categories as text
    unit: str = ""
    left_out: str = ""
    warnings: list[str] = field(default_factory=list)


def read_column(cells: pd.Series, table: Table, keep: bool) -> Column:
    """Read a column as numbers or categories; `keep` insists on using it."""
    numbers = read_numbers(cells, table)
    if _is_numeric(numbers):
        values = pd.Series(numbers.values(table), cells.index)
        warnings = _typos(numbers) + _day_numbers(cells, values.dropna())
        warnings += doubt_thousands(values, cells, table)
        column = Column(values, numbers.unit, warnings=warnings)
        doubt = _doubt_numbers(str(cells.name), values.dropna().to_numpy())
    else:
        column = Column(read_categories(cells, table))
        column.warnings = _mixed(numbers)
        doubt = _doubt_text(column.values, numbers)
    if numbers.gaps.all() and column.values.nunique() == 1:
        column.left_out = "empty"
    elif column.values.nunique(dropna=False) == 1:
        column.left_out = "the same value in every row"
    elif not keep:
        column.left_out = doubt
    if column.left_out and _is_numeric(numbers):
        column.warnings = []  # Slips in an unused column do no harm.
    return column


def _is_numeric(numbers: Numbers) -> bool:
    """Numbers with a few slips; not categories such as 1, 2, "3 or more"."""
    odd, readable = numbers.odd, numbers.cells[numbers.readable]
    if len(readable) <= len(odd):
        return False
    if len(odd) <= max(1, 0.01 * len(readable)):
        return True
    few = odd.nunique() <= 2 or len(odd) <= 0.05 * len(readable)
    return few and readable.nunique() > 10


def _typos(numbers: Numbers) -> list[str]:
    odd = numbers.odd
    if odd.empty:
        return []
    return [
        f"{quote(str(odd.name))} holds numbers, but "
        f"{some(map(quote, odd.unique()), 3)} on {lines(odd.index)}. "
        f"{count(len(odd), 'such cell')} counted as missing."
    ]


def _mixed(numbers: Numbers) -> list[str]:
    """Numbers that too many words, such as "<0.5", keep from use."""
    odd, readable = numbers.odd, numbers.cells[numbers.readable]
    if len(readable) <= len(odd) or readable.nunique() <= 10:
        return []
    return [
        f"{quote(str(odd.name))} is not used as numbers, because of "
        f"{some(map(quote, odd.unique()), 3)} on {lines(odd.index)}. "
        "Fix those cells, or mark them as missing with --missing."
    ]


def doubt_thousands(
    values: pd.Series, cells: pd.Series, table: Table
) -> list[str]:
    """Among whole numbers such as 767, a 1.467 is probably a thousand."""
    whole, broken = values[values % 1 == 0], cells[values % 1 > 0]
    if table.options.decimal or broken.empty or not whole.abs().max() >= 100:
        return []
    if not broken.str.contains(r"[.,]\d{3}(?!\d)").all():
        return []
    line, text = next(iter(broken.items()))
    mark = "comma" if "." in text else "point"
    return [
        f"{quote(str(cells.name))} has whole numbers, but {quote(text)} on "
        f"line {line} was read as {values[line]:g}. If it is in the "
        f"thousands, add {table.options.prefix}decimal {mark}."
    ]


def _day_numbers(cells: pd.Series, values: pd.Series) -> list[str]:
    """A spreadsheet counts the days of 1995 to 2035 from 34700 to 49674."""
    if (values % 1).any() or not values.between(34_700, 49_674).all():
        return []
    return [
        f"{quote(str(cells.name))} may hold dates as a spreadsheet's day "
        "numbers. If so, leave it out with --drop."
    ]


def _doubt_numbers(name: str, values: Array) -> str:
    distinct = len(np.unique(values))
    if DATE_NAME.search(name) and values.min() > 10_000:
        return "dates or times"  # as a spreadsheet's day numbers
    if (values % 1).any() or distinct < 10:
        return ""
    if IDENTIFIER.search(name) and distinct > min(len(values) / 2, 50):
        return "an identifier"
    if SERIAL.search(name) and (np.diff(values) > 0).all():
        return "an identifier"  # as "USERID" is, and "paid" is not
    if distinct == len(values) and np.ptp(values) < 1.1 * distinct:
        return "a running number"
    return ""


def _doubt_text(categories: pd.Series, numbers: Numbers) -> str:
    given = categories[categories != NO_VALUE]
    sample = numbers.cells[~numbers.gaps].head(200)
    if sum(map(is_date, sample)) > 0.8 * len(sample):
        return "dates or times"
    distinct = given.nunique()
    many = distinct > MOST_CATEGORIES or distinct > max(len(given) / 2, 8)
    if many and numbers.readable.sum() > len(numbers.odd) > 0:
        line, text = next(iter(numbers.odd.items()))
        return f"numbers mixed with text ({quote(text)} on line {line})"
    if distinct > max(len(given) / 2, 8):
        return (
            f"free text or an identifier ({distinct:,} different "
            f"values in {count(len(given), 'cell')})"
        )
    return ""
