"""Where the table lies among titles, units, totals and notes.

A row is judged by the rows below it: data has numbers where they have
numbers, and categories that come up again.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_high
from typing import NamedTuple

from classifiers.tables.cells.dates import is_date
from classifiers.tables.cells.numerals import read_numeral
from classifiers.tables.cells.spelling import is_gap, key, name_key
from classifiers.tables.messages import TableError
from classifiers.tables.options import Options

Row = list[str]

TOP = 40  # The header is among this many rows.
SAMPLE = 300  # Rows that show what data looks like.
TOTAL = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt\w*|totale|totaal|suma|итого|合计"
    r"|合計|(?P<average>average|mean|median|count|std|stdev|min|max))"
    r"( ?:| \(.*\)| of .*)?"
)


def filled(row: Row) -> int:
    """How many cells of a row hold something."""
    return len(row) - row.count("")


def is_figure(text: str) -> bool:
    """Whether a cell holds a number or a date."""
    return read_numeral(text).is_number or is_date(text)


class Fit(NamedTuple):
    """A row's cells that look like data, and those that do not."""

    figures: int  # numbers or dates, in columns of them
    known: int  # categories that other rows have too
    odd: int  # words among numbers, and categories that no other row has

    @property
    def is_data(self) -> bool:
        """Whether most of the row looks like data."""
        return self.figures + self.known > self.odd


class Profile:
    """What the columns of a table usually hold."""

    def __init__(self, rows: list[Row]) -> None:
        rows = rows[:TOP] + rows[TOP :: max(1, len(rows) // SAMPLE)]
        self.width = median_high(map(filled, rows))
        # A header that is repeated further down is no category.
        self.rows = rows[:1] + [row for row in rows if row != rows[0]]
        self.numeric: set[int] = set()
        self.categories: dict[int, Counter[str]] = {}
        for column, cells in enumerate(zip_longest(*self.rows, fillvalue="")):
            values = [cell for cell in cells if not is_gap(cell)]
            seen = Counter(map(key, values))
            below = values[-60:]
            if below and 2 * sum(map(is_figure, below)) >= len(below):
                self.numeric.add(column)
            elif len(seen) <= 1 + len(values) / 2:
                self.categories[column] = seen

    def fit(self, row: Row) -> Fit:
        """Compare each cell of a row with its column."""
        figures = known = odd = 0
        itself = row in self.rows
        for column, cell in enumerate(row):
            if is_gap(cell):
                continue
            if column in self.numeric:
                figures += (match := is_figure(cell))
                odd += not match
            elif column in self.categories:
                known += (match := self.categories[column][key(cell)] > itself)
                odd += not match
        return Fit(figures, known, odd)

    def is_sparse(self, row: Row) -> bool:
        """Whether a row is as empty as titles and notes are."""
        return filled(row) < self.width and (
            filled(row) <= max(self.width / 2, 1 + (self.width > 2))
        )


def find_header(
    rows: dict[int, Row],
    profile: Profile,
    options: Options,
    expect: Sequence[str],
) -> int:
    """The line of the column names, or 0 if the table has none."""
    if options.header is not None:
        if options.header and options.header not in rows:
            raise TableError(
                f"{options.prefix}header names line {options.header}, "
                "which is empty or beyond the end"
            )
        return options.header

    top = dict(zip(list(rows)[:TOP], rows.values(), strict=False))
    if line := _expected_header(top, profile, expect):
        return line
    candidates: dict[int, int] = {}
    for line, row in top.items():
        if profile.is_sparse(row) and (row[0] or len(row) > profile.width):
            continue
        fit = profile.fit(row)
        if _counts_columns(row) and not fit.known:
            return line
        if fit.figures >= fit.odd > 0 and not fit.known and not candidates:
            raise TableError(
                f"line {line} could be column names or data; say which with "
                f"{options.prefix}header {line} or {options.prefix}header 0"
            )
        if fit.is_data:
            break
        candidates[line] = len(set(row) - {""})
        if not (profile.numeric or profile.categories):
            break  # Nothing but free text: no row can look like data.
    most = max(candidates.values(), default=0)
    best = [line for line, names in candidates.items() if names == most]
    if len(best) > 1:
        raise TableError(
            f"the column names could be on line {best[0]} or {best[1]}; "
            f"say which with {options.prefix}header LINE (0 for no names)"
        )
    return best[0] if best else 0


def _expected_header(
    top: dict[int, Row], profile: Profile, expect: Sequence[str]
) -> int:
    """The row with most of the expected names, unless they are values."""
    keys = {name_key(name) for name in expect if not name.isdecimal()}
    found = {
        line: (len(keys & set(map(name_key, row))), len(set(row) - {""}))
        for line, row in top.items()
        if filled(row) >= profile.width or not profile.is_sparse(row)
    }
    line = max(found, key=found.__getitem__, default=0)
    if not line or not found[line][0]:
        return 0
    fit = profile.fit(top[line])
    return 0 if fit.known and fit.is_data and found[line][0] < 2 else line


def _counts_columns(row: Row) -> bool:
    """Whether a row runs 0, 1, 2, as pandas names unnamed columns."""
    cells = [cell for cell in row if cell]
    cells = cells if cells[-1].isdecimal() else cells[:-1]
    return len(cells) > 2 and cells == [str(n) for n in range(len(cells))]


def is_heading(row: Row, profile: Profile, names: Row) -> bool:
    """Whether a row is a title or, under names, units or descriptions."""
    fit = profile.fit(row)
    if not names:
        return profile.is_sparse(row) and not fit.known and fit.figures < 2
    numeric = [cell for n, cell in enumerate(row) if n in profile.numeric]
    words = sum(not is_gap(cell) for cell in numeric)
    only_words = words > 1 or words == filled(row) < profile.width
    # A description that repeats its column's name only looks like a category.
    echoes = sum(
        cell == name != "" and n in profile.categories
        for n, (cell, name) in enumerate(zip(row, names, strict=False))
    )
    return only_words and not fit.figures and fit.known <= echoes


def is_footer(row: Row, above: list[Row], profile: Profile) -> bool:
    """Whether the last row is a note, or totals of the rows above it."""
    fit = profile.fit(row)
    if fit.known or len(above) < 2:
        return False
    for n, cell in enumerate(row):
        if word := TOTAL.fullmatch(key(cell)):
            # In a full row, "average" is as likely to be a rating.
            rating = filled(row) >= profile.width and n not in profile.numeric
            if not (word["average"] and rating):
                return True
    if profile.is_sparse(row) and not is_figure(next(filter(None, row))):
        # "Source: a survey, 2024" is a note; a name and a label are data.
        prose = fit.odd > 0 or ":" in "".join(row)
        return fit.figures == 0 or (fit.figures == 1 and prose)
    sums = [n for n in sorted(profile.numeric)[:20] if _is_sum(row, above, n)]
    return len(sums) >= 2


def _is_sum(row: Row, above: list[Row], column: int) -> bool:
    def number(row: Row) -> float:
        text = row[column] if column < len(row) else ""
        point, comma, _ = read_numeral(text)
        return next((x for x in (point, comma) if not math.isnan(x)), 0.0)

    total = number(row)
    # A total exceeds its terms, which spares most columns the addition.
    if len(above) < 10 or any(number(r) >= total for r in above[:SAMPLE]):
        return False
    return math.isclose(total, sum(map(number, above)), rel_tol=1e-4)
