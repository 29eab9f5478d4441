"""The rows of a workbook's sheet, through python-calamine."""

import io
import re
import zlib
from functools import cache
from xml.etree.ElementTree import ParseError, fromstring
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook

from classifiers.tables.cells.limits import LIMITS, SPARE, check_size
from classifiers.tables.cells.spelling import cell_text, key, name_key
from classifiers.tables.messages import TableError, quote, some
from classifiers.tables.options import Options

SHEETS = "{*}sheets/*"
FILLED_CELL = re.compile(rb'c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')


def read_sheet(data: bytes, options: Options, keys: set[str]) -> tuple:
    """The name and rows of the sheet asked for, or of the only likely one."""
    try:
        far = _far_cells(data) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        name = _choose(book, far, options, keys)
        if name in far:
            raise TableError(
                f"the sheet {quote(name)} reaches {far[name]}, past the size "
                "limit; delete any stray cell, or keep a sample of the rows"
            )
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except (CalamineError, BadZipFile, zlib.error, KeyError, ParseError) as e:
        raise TableError(
            f"cannot open it as a workbook ({e}); save it again as xlsx or CSV"
        ) from e
    values = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        if left == right:  # A cell merged downward speaks for each row.
            for row in values[top + 1 : bottom + 1]:
                row[left : left + 1] = values[top][left : left + 1]
    rows = enumerate((list(map(cell_text, row)) for row in values), 1)
    return name, {line: row for line, row in rows if any(row)}


def _far_cells(data: bytes) -> dict[str, str]:
    """By sheet, a cell that makes it too large: calamine fills the gaps."""
    book, far = ZipFile(io.BytesIO(data)), {}
    unpacked = sum(part.file_size for part in book.filelist)
    check_size("bytes in an unpacked workbook", unpacked)
    links = fromstring(book.read("xl/_rels/workbook.xml.rels"))
    parts = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in fromstring(book.read("xl/workbook.xml")).iterfind(SHEETS):
        link = next(v for k, v in sheet.items() if k.endswith("}id"))
        xml = book.read("xl/" + parts[link].removeprefix("/xl/"))
        right = b"A"
        for cell in FILLED_CELL.finditer(xml):
            right = max(right, cell[1], key=_column_number)
            height, width = int(cell[2]) - SPARE, _column_number(right)
            if width > LIMITS["columns"] or height * width > LIMITS["cells"]:
                far[sheet.attrib["name"]] = (right + cell[2]).decode()
                break
    return far


@cache
def _column_number(letters: bytes) -> int:
    return sum((c - 64) * 26**n for n, c in enumerate(reversed(letters)))


def _choose(
    book: CalamineWorkbook, far: dict, options: Options, keys: set[str]
) -> str:
    def promise(name: str) -> tuple[bool, bool]:
        """Whether a sheet is a table, and whether it has an expected name."""
        if name in far:
            return True, False
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        top = {name_key(str(c)) for r in sheet.to_python(nrows=40) for c in r}
        return sheet.height > 1 and sheet.width > 1, bool(keys & top)

    names = book.sheet_names
    if options.sheet is not None:
        names = [name for name in names if key(name) == key(options.sheet)]
    elif len(names) > 1:
        scores = {name: promise(name) for name in names}
        names = [n for n in names if scores[n] == max(scores.values())]
    if len(names) != 1:
        raise TableError(
            f"choose a sheet with {options.prefix}sheet NAME: "
            + some(map(quote, book.sheet_names), 20)
        )
    return names[0]
