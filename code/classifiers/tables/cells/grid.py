"""From a file to rows of text. Libraries do the decoding and the parsing."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import chardet
import clevercsv
from python_calamine import CalamineError, CalamineWorkbook

from classifiers.tables.cells.limits import LIMITS, check_shape, check_size
from classifiers.tables.cells.spelling import name_key
from classifiers.tables.messages import TableError, quote, some
from classifiers.tables.options import Options

WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls"}

#: Among all encodings, one accent is too little to choose by.
ENCODINGS = ["ascii", "cp1252", "utf-8", "utf-8-sig"]
ENCODINGS += ["utf-16", "utf-16-le", "utf-16-be"]

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
SEPARATORS |= {"space": " "}


@dataclass
class Grid:
    """The rows that hold something, under their line numbers."""

    rows: dict[int, list[str]]
    separator: str | None  # None for a sheet
    notes: list[str]


def read_grid(path: Path, options: Options, expect: Sequence[str]) -> Grid:
    """The cells of a text file, or of the sheet that holds the table."""
    check_size("bytes", path.stat().st_size)
    if path.suffix.lower() in WORKBOOKS:
        return _read_workbook(path, options, expect)
    text, encoding = _decode(path.read_bytes(), options)
    separator = _separator(text, options)
    names = {mark: f"{name}s" for name, mark in SEPARATORS.items()}
    between = names.get(separator, quote(separator))
    notes = [f"Read as {encoding} text, with {between} between the cells."]
    if encoding == "Windows-1252" and not options.encoding:
        words = re.findall(r"[^\0-\x7f]\w*", text[:100_000])
        notes.append(
            f"If letters look wrong ({some(map(quote, words[:1]))}), "
            f"name the file's encoding with {options.prefix}encoding."
        )
    return Grid(_parse(text, separator), separator, notes)


def _decode(data: bytes, options: Options) -> tuple[str, str]:
    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1
    )
    encoding = options.encoding or found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f"this is not {encoding} text; save it as CSV or xlsx, or name "
            f"its encoding with {options.prefix}encoding"
        ) from error
    return text.removeprefix("\ufeff").replace("\0", ""), encoding


def _separator(text: str, options: Options) -> str:
    if options.separator:
        given = options.separator.replace("\\t", "\t")
        if len(mark := SEPARATORS.get(given, given)) != 1 or mark in '"\r\n':
            raise TableError(
                f"{options.prefix}separator takes one character or one of "
                f"{some(SEPARATORS)}, not {quote(given)}"
            )
        return mark
    sample = "".join(islice(io.StringIO(text[:50_000], newline=None), 200))
    marks = [mark for mark in ",;\t|" if mark in sample] or [" "]
    dialect = clevercsv.Detector().detect(sample, delimiters=marks)
    if dialect is None:
        raise TableError(
            "cannot tell what separates the cells; "
            f"say it with {options.prefix}separator"
        )
    return dialect.delimiter or ","


def _parse(text: str, separator: str) -> dict[int, list[str]]:
    csv.field_size_limit(LIMITS["bytes"])
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,  # An unclosed quote would swallow the rows below it.
    )
    rows, line = {}, 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                rows[line] = cells
                check_shape(len(rows), len(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"line {line} has a quotation mark that is not closed at the "
            f"end of its cell ({error}); fix that line"
        ) from error
    return rows


def _read_workbook(
    path: Path, options: Options, expect: Sequence[str]
) -> Grid:
    try:
        with path.open("rb") as file:
            book = CalamineWorkbook.from_filelike(file)
        name = _choose_sheet(book, options, expect)
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except CalamineError as error:
        raise TableError(
            f"cannot open it as a workbook ({error}); "
            "save it again as xlsx or CSV"
        ) from error
    check_shape(sheet.height, sheet.width)
    values = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or []:
        if left == right:  # A cell merged downward speaks for each row.
            for row in values[top + 1 : bottom + 1]:
                row[left : left + 1] = values[top][left : left + 1]
    rows = {}
    for line, row in enumerate(values, 1):
        if any(cells := [cell_text(cell) for cell in row]):
            rows[line] = cells
    return Grid(rows, None, [f"Read the sheet {quote(name)}."])


def _choose_sheet(
    book: CalamineWorkbook, options: Options, expect: Sequence[str]
) -> str:
    """The sheet asked for, or the only one that can hold the table."""
    names = book.sheet_names
    if options.sheet is not None:
        wanted = options.sheet.strip().casefold()
        names = [name for name in names if name.strip().casefold() == wanted]
    elif len(names) > 1:
        keys = set(map(name_key, expect))
        scores = {name: _promise(book, name, keys) for name in names}
        names = [n for n in names if scores[n] == max(scores.values())]
    if len(names) != 1:
        raise TableError(
            f"choose a sheet with {options.prefix}sheet NAME: "
            + some(map(quote, book.sheet_names), 20)
        )
    return names[0]


def _promise(book: CalamineWorkbook, name: str, keys: set[str]) -> tuple:
    """Whether a sheet is a table, and whether it has an expected name."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    cells = (cell for row in sheet.to_python(nrows=40) for cell in row)
    expected = any(name_key(cell_text(cell)) in keys for cell in cells)
    return sheet.height > 1 and sheet.width > 1, expected


def cell_text(cell: object) -> str:
    """A stored value as text that reads back as that value."""
    if not isinstance(cell, float):
        return str(cell).strip()
    # A spreadsheet stores the label 1 as 1.0, and shows 15 digits.
    text = f"{cell:.15g}"
    # A stored 1.234 is never a thousand, and 1.2340 cannot be taken for one.
    return text + "0" if re.fullmatch(r"-?[1-9]\d?\d?\.\d{3}", text) else text
