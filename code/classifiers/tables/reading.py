"""Reading a table from a text file or a workbook, in its common variations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from statistics import mode

import pandas as pd

from classifiers.tables.cells.grid import Grid, read_grid
from classifiers.tables.cells.layout import SAMPLE, Layout, Row, is_figure
from classifiers.tables.cells.limits import check_shape
from classifiers.tables.cells.numerals import Numerals
from classifiers.tables.cells.spelling import cell_text, name_key, tidy
from classifiers.tables.messages import TableError, count, lines, quote, some
from classifiers.tables.options import Options


@dataclass
class Table:
    """A file's data as text, with a record of how it was read."""

    cells: pd.DataFrame  # indexed by line number; "" is an empty cell
    positions: dict[int, str]  # each column's name, by its place from 1
    has_header: bool
    separator: str | None  # None for a sheet
    options: Options  # with what the file itself settles
    notes: list[str]

    def named(self, name: str) -> str | None:
        """The one column so named, whatever its case, spaces and brackets."""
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
        return Numerals.read(self.cells.head(SAMPLE).to_numpy().flat).votes


def read_table(
    path: str | Path,
    options: Options | None = None,
    expect: Sequence[str] = (),
) -> Table:
    """Read a CSV, TSV or ARFF file or a workbook, or raise `TableError`.

    Column names that you `expect` help to find the header and the sheet.
    """
    keys = {name_key(name) for name in expect if not name.isdecimal()}
    grid = read_grid(Path(path), options or Options(), keys)
    options, header = grid.options, grid.header or grid.options.header
    if not grid.rows:
        raise TableError("the file is empty")
    layout, option = Layout([*grid.rows.values()]), f"{options.prefix}header"
    if header is None:
        header = layout.header(grid.rows, keys, option)
    elif header and header not in grid.rows:
        raise TableError(f"{option} names line {header}, which is empty")
    grid.notes.append(
        f"Line {header} holds the column names."
        if header
        else "No line holds column names, so the columns are numbered. "
        f"If one does, give it with {option} LINE."
    )
    body = _data_rows(grid, header, layout)
    frame = _frame(body, _names(grid, body, header))
    return Table(*frame, header > 0, grid.separator, options, grid.notes)


def table_from_frame(
    frame: pd.DataFrame, options: Options | None = None
) -> Table:
    """A `DataFrame` as the table that its CSV file would give.

    Every row is data. The rows are numbered from 1, whatever their index.
    """
    values = frame.astype(object).where(frame.notna(), "").to_numpy()
    body = {n: list(map(cell_text, row)) for n, row in enumerate(values, 1)}
    names = list(map(str, frame))
    return Table(*_frame(body, names), True, None, options or Options(), [])


def _data_rows(grid: Grid, header: int, layout: Layout) -> dict[int, Row]:
    """The rows of data, with a note for each other kind of row."""
    body = dict(grid.rows)
    names = body.pop(header, [])

    def skip(numbers: list[int], what: str) -> None:
        if rows := [body.pop(line) for line in numbers]:
            word = quote(min(filter(None, rows[0]), key=is_figure))
            grid.notes.append(f"Skipped {lines(numbers)}, {what} ({word}).")

    skip([line for line in body if line < header], "above the table")
    top = list(body)[:-1][: 2 if header else None]
    headings = takewhile(lambda n: layout.is_heading(body[n], names), top)
    skip(list(headings), "units or descriptions" if header else "a title")
    skip([n for n, row in body.items() if row == names], "the names again")
    bottom = list(body)[:1:-1]
    footers = takewhile(lambda n: layout.is_footer(body[n]), bottom)
    skip(sorted(footers), "totals or notes below the table")
    return body


def _names(grid: Grid, body: dict[int, Row], header: int) -> Row:
    """A name or "" for each column. A longer row has slipped sideways."""
    usual = mode([len(row) for row in body.values()] or [0])
    names, prefix = grid.rows.get(header) or [""] * usual, grid.options.prefix
    firsts = {row[0] for row in body.values()}
    longer = usual == len(names) + 1 and any(r[-1] for r in body.values())
    if longer and len(firsts) == len(body):
        grid.notes.append("Took the first column as R's unnamed row names.")
        names = ["", *names]
    for line, row in body.items():
        if any(row[len(names) :]) or len(row) > max(len(names), usual):
            raise TableError(
                f"line {line} has {count(len(row), 'cell')}, but the table "
                f"has {count(len(names), 'column')}; put quotes around a "
                f"value that holds {quote(grid.separator or '')}, or see "
                f"{prefix}separator and {prefix}header"
            )
    named = max((n for n, name in enumerate(names, 1) if name), default=usual)
    if short := [line for line, row in body.items() if len(row) < named]:
        grid.notes.append(
            f"Too few cells on {lines(short)}: the last ones count as empty."
        )
    return names


def _frame(body: dict[int, Row], names: Row) -> tuple[pd.DataFrame, dict]:
    """The columns that have a name or a value, each under a distinct name."""
    if not body:
        raise TableError("the table has no rows of data")
    check_shape(len(body), len(names))
    names = list(map(tidy, names))
    width = len(names)
    rows = [
        row if len(row) == width else (row + [""] * width)[:width]
        for row in body.values()
    ]
    cells = pd.DataFrame(rows, list(body), dtype=object)
    places: dict[str, int] = {}
    for n, name in enumerate(names):
        if name or any(cells[n]):
            name = name or f"column {n + 1}"
            copies = (f"{name} ({copy})" for copy in range(1, width + 1))
            if name in places or names.count(name) > 1:
                name = next(c for c in copies if c not in places)
            places[name] = n
    cells = cells[[*places.values()]].set_axis([*places], axis="columns")
    return cells, {n + 1: name for name, n in places.items()}
