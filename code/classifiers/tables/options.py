"""Options for reading a file whose format cannot be detected reliably."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    """How to read one file. An option left as None is detected from it."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header: int | None = None  # the line of column names; 0 for no such line
    decimal: str | None = None  # "." or ","
    missing: tuple[str, ...] = ()  # further spellings of "no value"
    keep_case: bool = False  # whether "AA" and "Aa" are different values
    prefix: str = "--"  # how this file's options start on the command line
