"""A column's text as numbers or as categories."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pandas as pd

from classifiers.arrays import Array
from classifiers.tables.cells.numerals import Numerals, read_numeral
from classifiers.tables.cells.spelling import is_gap, key
from classifiers.tables.messages import TableError, quote, some
from classifiers.tables.options import Options
from classifiers.tables.reading import Table

#: The category of a cell with no value.
NO_VALUE = "(missing)"
RECASINGS = (str.lower, str.upper, str.title, str.capitalize)
#: A bare 12 among 9 kg is 12 kg. Among 9% or 9 M, it could be anything.
SCALE = re.compile(r"(?i)\W?([%‰kmb]|[mb]n|mio|mrd|[mb]il\w*|lakhs?|thousand)")


@dataclass
class Numbers:
    """A column read as numbers, whether or not that suits it."""

    cells: pd.Series
    numerals: Numerals  # one for each distinct text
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
        point = self.numerals.point[self.codes]
        comma = self.numerals.comma[self.codes]
        doubtful = self.readable & (np.abs(point - comma) > 0)
        if doubtful.any() and self._decimal_mark(table, doubtful) == ",":
            point, comma = comma, point
        values = np.where(np.isnan(point), comma, point)
        return np.where(self.readable, values, np.nan)

    def _decimal_mark(self, table: Table, doubtful: np.ndarray) -> str:
        """What settles 1.234: the option, the column, or else the file."""
        votes = self.numerals.votes
        if votes.total() < 5:
            votes += table.decimal_votes
            votes["."] += table.separator in (",", None)
        clear = [mark for mark in votes if votes[mark] > 0.8 * votes.total()]
        if mark := table.options.decimal or "".join(clear):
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
    point, comma, units = numerals = Numerals.read(distinct.tolist())
    is_number = ~(np.isnan(point) & np.isnan(comma))

    missing = table.options.missing
    gaps = ~is_number | bool(missing)
    gaps[gaps] = [is_gap(text, missing) for text in distinct[gaps]]
    is_number &= ~gaps

    places, names = pd.factorize(units[is_number])
    rows = np.bincount(places, np.bincount(codes)[is_number])
    unit = names[rows.argmax()] if len(names) else ""
    bare = (point == 0) | (not SCALE.fullmatch(unit))
    readable = is_number & ((units == unit) | (units == "") & bare)
    return Numbers(cells, numerals, codes, unit, readable[codes], gaps[codes])


def read_categories(cells: pd.Series, table: Table) -> pd.Series:
    """One spelling for each category, and one for all missing values."""
    options, spelled = table.options, {}
    for text in cells.unique():
        # "None" is an answer, as in "allergies: none".
        gap = is_gap(text, options.missing) and key(text) != "none"
        spelled[text] = NO_VALUE if gap else key(text, options.keep_case)
    return cells.map(spelled).astype(object)


def check_case(cells: pd.Series, options: Options) -> None:
    """Refuse values that differ only in case, unless that is a slip.

    A slip is rare, or recases a word: yes, Yes, YES, but not AA, Aa or hId.
    """
    if options.keep_case or options.merge_case:
        return
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for text, rows in cells.value_counts().items():
        if not is_gap(text, options.missing):
            groups[key(text)][key(text, keep_case=True)] += rows
    rivals = []
    for group in groups.values():
        texts = [t for t, n in group.items() if n > max(2, group.total() / 20)]
        rivals += texts if len(texts) > 1 else []
    usual = {recase(t) for t in rivals for recase in RECASINGS}
    if rivals and (set(rivals) - usual or max(map(len, rivals)) < 3):
        raise TableError(
            f"{quote(str(cells.name))} has values that differ only in letter "
            f"case ({some(map(quote, rivals), 4)}); add --keep-case if they "
            "are different, or --merge-case if they are the same"
        )
