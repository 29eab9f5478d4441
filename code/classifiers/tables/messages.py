"""Putting the contents of a table into words."""

from collections.abc import Iterable


class TableError(ValueError):
    """A table cannot be used. The message says why, and how to fix it."""


def printable(text: str) -> str:
    """The text on one line, with control characters spelled out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shorten(text: str, width: int = 40) -> str:
    """Printable text of at most `width` characters."""
    text = printable(text)
    if len(text) <= width:
        return text
    tail = width // 3  # Names that start alike often end differently.
    return f"{text[: width - tail - 1]}…{text[-tail:]}"


def quote(text: str) -> str:
    """A name or value, set off from the sentence around it."""
    return f"'{shorten(text, 60)}'"


def count(number: int, noun: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(items: Iterable[object], most: int = 5) -> str:
    """The first few items, and how many more there are."""
    items = list(items)
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + more


def lines(numbers: Iterable[int]) -> str:
    """Such as "line 3" or "lines 3, 7"."""
    numbers = list(numbers)
    return f"line{'' if len(numbers) == 1 else 's'} {some(numbers)}"
