"""The size of table that the command takes."""

from classifiers.tables.messages import TableError

LIMITS = {
    "bytes": 100_000_000,
    "bytes in an unpacked workbook": 1_000_000_000,
    "rows": 500_000,
    "columns": 2_000,
    "cells": 10_000_000,
    "numbers after encoding": 100_000_000,
}
SPARE = 100  # rows that may yet turn out to be titles, names or notes


def check_size(unit: str, size: int) -> None:
    """Refuse a table that has more of `unit` than the limit."""
    if size > LIMITS[unit]:
        raise TableError(
            f"the table is too large: the limit is {LIMITS[unit]:,} {unit}; "
            "keep a random sample of its rows, or fewer columns"
        )


def check_shape(rows: int, columns: int) -> None:
    """Refuse a table with too many rows, columns or cells."""
    check_size("rows", rows)
    check_size("columns", columns)
    check_size("cells", rows * columns)
