"""A column's text as numbers or as categories."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from classifiers.arrays import Array
from classifiers.tables.cells.numerals import (
    Numeral,
    decimal_votes,
    read_numeral,
)
from classifiers.tables.cells.spelling import is_gap, key
from classifiers.tables.messages import TableError, quote
from classifiers.tables.reading import Table

#: The category of a cell with no value.
NO_VALUE = "(missing)"


@dataclass
class Numbers:
    """A column read as numbers, whether or not that suits it."""

    cells: pd.Series
    numerals: list[Numeral]  # one for each distinct text
    codes: np.ndarray  # each cell's place in `numerals`
    unit: str  # what most of the numbers are written with, such as "kg"
    readable: np.ndarray  # which cells hold a number
    gaps: np.ndarray  # which cells hold no value

    @property
    def odd(self) -> pd.Series:
        """The cells that hold neither a number nor a missing value."""
        return self.cells[~self.readable & ~self.gaps]

    def values(self, table: Table) -> Array:
        """The numbers, with NaN in every other cell."""
        point = np.array([n.point for n in self.numerals])[self.codes]
        comma = np.array([n.comma for n in self.numerals])[self.codes]
        doubtful = self.readable & (np.abs(point - comma) > 0)
        if doubtful.any() and self._decimal_mark(table, doubtful) == ",":
            point, comma = comma, point
        values = np.where(np.isnan(point), comma, point)
        return np.where(self.readable, values, np.nan)

    def _decimal_mark(self, table: Table, doubtful: np.ndarray) -> str:
        """What settles 1.234: the option, the column, or else the file."""
        if table.options.decimal:
            return table.options.decimal
        votes = decimal_votes(self.numerals)
        if votes.total() < 5:
            votes += table.decimal_votes
            if table.separator in (",", None):
                votes["."] += 1
        for mark in votes:
            if votes[mark] > 0.8 * votes.total():
                return mark
        line, text = next(iter(self.cells[doubtful].items()))
        point, comma, _ = read_numeral(text)
        option = f"{table.options.prefix}decimal"
        raise TableError(
            f"{quote(text)} on line {line} of {quote(str(self.cells.name))} "
            f"could be {point:g} or {comma:g}; say which with "
            f"{option} point or {option} comma"
        )


def read_numbers(cells: pd.Series, table: Table) -> Numbers:
    """Try each distinct cell of a column as a number."""
    codes, distinct = pd.factorize(cells)
    texts = distinct.tolist()
    numerals = [read_numeral(text) for text in texts]
    is_number = np.array([numeral.is_number for numeral in numerals])
    units = np.array([numeral.unit for numeral in numerals], dtype=object)

    gaps = np.zeros(len(texts), dtype=bool)
    missing = table.options.missing
    for n in np.flatnonzero(~is_number | bool(missing)):
        gaps[n] = is_gap(texts[n], missing)
    is_number &= ~gaps

    usual = Counter(units[codes][is_number[codes]]).most_common(1)
    unit = usual[0][0] if usual else ""
    readable = is_number & ((units == unit) | (units == ""))
    return Numbers(cells, numerals, codes, unit, readable[codes], gaps[codes])


def read_categories(cells: pd.Series, table: Table) -> pd.Series:
    """One spelling for each category, and one for all missing values."""
    options = table.options

    def category(text: str) -> str:
        # "None" is an answer, as in "allergies: none".
        gap = is_gap(text, options.missing) and key(text) != "none"
        return NO_VALUE if gap else key(text, options.keep_case)

    spelled = {text: category(text) for text in cells.unique()}
    return cells.map(spelled).astype(object)
