"""Reading a table from a text file or a workbook, in its common variations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from classifiers.tables.cells import layout
from classifiers.tables.cells.grid import Grid, cell_text, read_grid
from classifiers.tables.cells.layout import Profile, Row
from classifiers.tables.cells.numerals import decimal_votes, read_numeral
from classifiers.tables.cells.spelling import name_key, tidy
from classifiers.tables.messages import TableError, count, lines, quote, some
from classifiers.tables.options import Options


@dataclass
class Table:
    """A file's data as text, with a record of how it was read."""

    cells: pd.DataFrame  # indexed by line number; "" is an empty cell
    positions: dict[int, str]  # each column's name, by its place from 1
    has_header: bool
    separator: str | None  # None for a sheet
    options: Options
    notes: list[str]

    def named(self, name: str) -> str | None:
        """Find a column by name, ignoring case, spaces and separators.

        Return its name, or None if no column or several columns match.
        """
        if name in self.cells:
            return name
        same = [n for n in self.cells if name_key(n) == name_key(name)]
        return same[0] if len(same) == 1 else None

    def column(self, wanted: str | int) -> str:
        """The name of a column, given its name or its position from 1."""
        name = self.named(wanted) if isinstance(wanted, str) else None
        if name is None and str(wanted).isdecimal():
            name = self.positions.get(int(wanted))
        if name is None:
            raise TableError(
                f"there is no column {quote(str(wanted))}; "
                f"the columns are {self.listing()}"
            )
        return name

    def listing(self) -> str:
        """Every column's position and name, on one line."""
        pairs = self.positions.items()
        return some((f"{n} {quote(name)}" for n, name in pairs), 60)

    @cached_property
    def decimal_votes(self) -> Counter[str]:
        """Count unambiguous decimal points and commas in the first rows."""
        cells = self.cells.head(layout.SAMPLE).to_numpy().flat
        return decimal_votes(map(read_numeral, cells))


def read_table(
    path: str | Path,
    options: Options | None = None,
    expect: Sequence[str] = (),
) -> Table:
    """Read a CSV or TSV file or a workbook, or raise `TableError`.

    Column names that you `expect` help to find the header and the sheet.
    """
    options = options or Options()
    grid = read_grid(Path(path), options, expect)
    if not grid.rows:
        raise TableError("the file is empty")
    profile = Profile(list(grid.rows.values()))
    header = layout.find_header(grid.rows, profile, options, expect)
    grid.notes.append(
        f"Line {header} holds the column names."
        if header
        else "No line holds column names, so the columns are numbered. "
        f"If one does, give it with {options.prefix}header LINE."
    )
    body = _data_rows(grid, header, profile)
    if not body:
        raise TableError("the table has no rows of data")
    names = [tidy(name) for name in grid.rows.get(header, [])]
    width = _width(grid, body, names, options)
    cells = pd.DataFrame(
        [(row + [""] * width)[:width] for row in body.values()],
        index=list(body),
        dtype=object,
    )
    positions = _name_columns(cells, names)
    cells = cells[[position - 1 for position in positions]]
    cells.columns = list(positions.values())
    notes = grid.notes
    return Table(cells, positions, header > 0, grid.separator, options, notes)


def table_from_frame(
    frame: pd.DataFrame, options: Options | None = None
) -> Table:
    """A `DataFrame` as the table that its CSV file would give.

    Every row is data. The rows are numbered from 1, whatever their index.
    """
    if frame.empty:
        raise TableError("the table has no rows of data")
    values = frame.astype(object).where(frame.notna(), "").to_numpy()
    rows = [list(map(cell_text, row)) for row in values]
    cells = pd.DataFrame(rows, range(1, len(rows) + 1), dtype=object)
    positions = _name_columns(cells, [tidy(str(name)) for name in frame])
    cells = cells[[position - 1 for position in positions]]
    cells.columns = list(positions.values())
    return Table(cells, positions, True, None, options or Options(), [])


def _data_rows(grid: Grid, header: int, profile: Profile) -> dict[int, Row]:
    """The rows of data, with a note for each other kind of row."""

    def skip(numbers: list[int], what: str) -> None:
        if numbers:
            cells = filter(None, grid.rows[numbers[0]])
            first = min(cells, key=layout.is_figure)  # a word, if it has one
            grid.notes.append(
                f"Skipped {lines(numbers)}, {what} ({quote(first)})."
            )

    skip([line for line in grid.rows if line < header], "above the table")
    body = {line: row for line, row in grid.rows.items() if line > header}

    names = grid.rows.get(header, [])
    headings: list[int] = []
    for line, row in body.items():
        if len(headings) + 1 == len(body) or (header and len(headings) == 2):
            break
        if not layout.is_heading(row, profile, names):
            break
        headings.append(line)
    skip(headings, "units or descriptions" if header else "above the table")

    repeats = [line for line, row in body.items() if row == names]
    skip(repeats, "the column names again")
    for line in headings + repeats:
        body.pop(line, None)

    rows, numbers, footers = list(body.values()), list(body), []
    while rows and layout.is_footer(rows.pop(), rows, profile):
        footers.append(numbers.pop())
        del body[footers[-1]]
    skip(footers[::-1], "totals or notes below the table")
    return body


def _width(
    grid: Grid, body: dict[int, Row], names: Row, options: Options
) -> int:
    """The number of columns. A row with more cells has slipped sideways."""
    usual = Counter(map(len, body.values())).most_common(1)[0][0]
    width = len(names) or usual
    for line, row in body.items():
        if any(row[width:]) or len(row) > max(width, usual):
            raise TableError(
                f"line {line} has {count(len(row), 'cell')}, but the table "
                f"has {count(width, 'column')}; put quotes around a value "
                f"that holds {quote(grid.separator or '')}, or see "
                f"{options.prefix}separator and {options.prefix}header"
            )
    named = max((n for n, name in enumerate(names, 1) if name), default=width)
    if short := [line for line, row in body.items() if len(row) < named]:
        grid.notes.append(
            f"Too few cells on {lines(short)}: the last ones count as empty."
        )
    return width


def _name_columns(cells: pd.DataFrame, names: Row) -> dict[int, str]:
    """A distinct name for each column that has a name or a value."""
    positions: dict[int, str] = {}
    taken: set[str] = set()
    repeated = Counter(names)
    for column in range(cells.shape[1]):
        name = names[column] if names else ""
        if not name and not any(cells[column]):
            continue
        name = base = name or f"column {column + 1}"
        copy = 0
        while name in taken or repeated[name] > 1:
            copy += 1
            name = f"{base} ({copy})"
        taken.add(name)
        positions[column + 1] = name
    return positions
