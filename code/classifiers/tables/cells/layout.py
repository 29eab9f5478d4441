"""Where the table lies among titles, units, totals and notes."""

import re
from collections import Counter
from itertools import zip_longest
from statistics import mean, median_high

from classifiers.tables.cells.dates import is_date
from classifiers.tables.cells.numerals import read_numeral
from classifiers.tables.cells.spelling import is_gap, key, name_key
from classifiers.tables.messages import TableError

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


class Layout:
    """Judges a row by the others, which show what each column holds."""

    def __init__(self, rows: list[Row]) -> None:
        rows = rows[:TOP] + rows[TOP :: max(1, len(rows) // SAMPLE)]
        self.width = median_high(map(filled, rows))
        # A header that is repeated further down is no category.
        self.rows = rows[:1] + [row for row in rows if row != rows[0]]
        self.numeric: set[int] = set()
        self.categories: dict[int, Counter[str]] = {}
        for n, cells in enumerate(zip_longest(*self.rows, fillvalue="")):
            values = [cell for cell in cells if not is_gap(cell)]
            if values and mean(map(is_figure, values[-60:])) >= 0.5:
                self.numeric.add(n)
            elif len(seen := Counter(map(key, values))) <= 1 + len(values) / 2:
                self.categories[n] = seen

    def compare(self, row: Row) -> tuple[int, int, int, int]:
        """Count figures, words among numbers, and known and new categories."""
        cells = [(n, cell) for n, cell in enumerate(row) if not is_gap(cell)]
        figures = [is_figure(cell) for n, cell in cells if n in self.numeric]
        seen, itself = self.categories, row in self.rows
        known = [seen[n][key(cell)] > itself for n, cell in cells if n in seen]
        words, new = figures.count(False), known.count(False)
        return sum(figures), words, sum(known), new

    def is_sparse(self, row: Row) -> bool:
        """Whether a row is as empty as titles and notes are."""
        return filled(row) <= max(self.width / 2, min(self.width - 1, 2))

    def header(self, rows: dict[int, Row], keys: set[str], option: str) -> int:
        """The line of names, which may have these `keys`, or 0 for none."""
        top = list(rows)[:TOP]
        full = [line for line in top if not self.is_sparse(rows[line])] or top
        found = {n: len(keys & set(map(name_key, rows[n]))) for n in full}
        line = max(full, key=lambda n: (found[n], found[n] * filled(rows[n])))
        figures, words, known, new = self.compare(rows[line])
        # pandas calls unnamed columns 0, 1, 2.
        cells = list(filter(None, rows[line]))[:-1]
        counts = cells[1:] and cells == list(map(str, range(len(cells))))
        if found[line] > 1 or (not known and (found[line] or counts)):
            return line
        if not known and figures >= words + new > 0:
            raise TableError(
                f"line {line} could be column names or data; say which with "
                f"{option} {line} or {option} 0"
            )
        return line if figures + known <= words + new else 0

    def is_heading(self, row: Row, names: Row) -> bool:
        """Whether a row is a title or, under names, units or descriptions."""
        figures, words, known, _ = self.compare(row)
        if not names:
            return self.is_sparse(row) and not known and figures < 2
        # A description that repeats its column's name is no category.
        known -= sum(a == b != "" for a, b in zip(row, names, strict=False))
        only_words = words > 1 or words == filled(row) < self.width
        return only_words and not figures and known <= 0

    def is_footer(self, row: Row) -> bool:
        """Whether a last row is a note, or says that it is a total."""
        figures, words, known, new = self.compare(row)
        if known:
            return False
        for n, word in enumerate(TOTAL.fullmatch(key(cell)) for cell in row):
            # In a full row, "average" is as likely to be a rating.
            rating = filled(row) >= self.width and n not in self.numeric
            if word and not (word["average"] and rating):
                return True
        # "Source: a survey, 2024" is a note; a name and a label are data.
        prose = figures <= (words + new > 0 or ":" in "".join(row))
        first = next(filter(None, row))
        return self.is_sparse(row) and prose and not is_figure(first)
