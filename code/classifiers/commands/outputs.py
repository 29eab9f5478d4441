"""Where results may be written, and rows as a CSV file."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from classifiers.tables.cells.grid import WORKBOOKS
from classifiers.tables.cells.numerals import read_numeral
from classifiers.tables.messages import TableError, printable


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse a path that cannot be written, or that is already in use."""
    for n, path in enumerate(outputs):
        for other in inputs:
            if _same_file(path, other):
                raise TableError(
                    f"writing {path} would overwrite the input {other}; "
                    "choose another name"
                )
        if any(_same_file(path, other) for other in outputs[:n]):
            raise TableError(f"{path} is named for two outputs")
        folder = path.resolve().parent
        if not folder.is_dir():
            raise TableError(f"cannot write {path}: no folder {folder}")
        if path.exists() and not path.is_file():
            raise TableError(f"cannot write {path}: it is not a plain file")
        if not all(
            os.access(p, os.W_OK) for p in (folder, path) if p.exists()
        ):
            raise TableError(f"cannot write {path}: permission denied")


def check_out(path: Path) -> None:
    """Refuse a name that promises a workbook."""
    if path.suffix.lower() in WORKBOOKS:
        raise TableError(f"--out writes CSV: end {path} in .csv")


def _same_file(a: Path, b: Path) -> bool:
    if a.exists() and b.exists():
        return a.samefile(b)  # also through links
    return a.resolve() == b.resolve()


def escape_formula(cell: str) -> str:
    """The cell, with a ' in front if a spreadsheet would run it."""
    if len(cell) > 1 and cell[0] in "=+-@" and cell.strip("+-"):
        numeral = read_numeral(cell)
        if not numeral.is_number or (numeral.unit or cell[-1]).isalpha():
            return "'" + cell
    return cell


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """The rows as a file in which a spreadsheet runs no cell."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerows(map(escape_formula, row) for row in rows)
    text = file.getvalue()
    # Excel takes a file for UTF-8 only if it starts with this mark.
    return text if text.isascii() else "\ufeff" + text


def wrote(paths: Iterable[Path]) -> str:
    """The last line of a command's output."""
    return printable("Wrote " + " and ".join(map(str, paths)))
