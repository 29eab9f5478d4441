"""The target column as classes, in the reader's own words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from classifiers.tables.cells.numerals import read_numeral
from classifiers.tables.cells.spelling import MAYBE_GAPS, is_gap, key, tidy
from classifiers.tables.cells.values import check_case
from classifiers.tables.messages import TableError, count, lines, quote, some
from classifiers.tables.reading import Table

MOST_CLASSES = 100
FEWEST_ROWS = 10


@dataclass
class Labels:
    """The class of each labeled row."""

    numbers: pd.Series  # from 0 to M - 1, indexed by line
    classes: list[str]  # each as it is most often written
    notes: list[str]
    warnings: list[str]


def read_labels(table: Table, target: str, real: Sequence[str]) -> Labels:
    """Number the classes. The `real` labels never count as missing."""
    cells, notes = table.cells[target].map(cache(tidy)), list[str]()
    first, usual, keep_case = dict[str, str](), {}, table.options.keep_case
    for text, _ in Counter(cells).most_common():
        usual[text] = first.setdefault(key(text, keep_case), text)
    names, classes = cells.map(usual), []
    for name, rows in Counter(names).items():
        if name in real or not _is_gap(name, rows / len(names), table):
            classes.append(name)
            if key(name) == "none" and not real:
                notes.append(
                    f"{quote(name)} counts as a class. If it means no "
                    f"label, add --missing {name}."
                )
        else:
            what = f"labeled {quote(name)}" if name else "with no label"
            hint = f" If that is a class, add --label={name}." if name else ""
            what += f" ({lines(names.index[names == name])})"
            notes.append(f"Left out {count(rows, 'row')} {what}.{hint}")

    classes.sort(key=_order)
    number = {name: n for n, name in enumerate(classes)}
    numbers = names.map(number).dropna().astype(int)
    check_case(cells, table.options)
    if problem := _problem(classes, len(numbers)):
        raise TableError(f"{quote(target)} {problem}")
    pairs = [(name, text) for text, name in usual.items() if name in number]
    if same := some(f"{quote(a)} = {quote(b)}" for a, b in pairs if a != b):
        notes.append(
            f"Took as one label: {same}. "
            "If letter case matters, add --keep-case."
        )
    rare = some(
        f"{quote(classes[n])} ({lines(numbers.index[numbers == n])})"
        for n in np.flatnonzero(np.bincount(numbers) < 5)
    )
    doubts = [f"Too rare to learn, and perhaps mistyped: {rare}."]
    return Labels(numbers, classes, notes, doubts if rare else [])


def _is_gap(text: str, share: float, table: Table) -> bool:
    """Whether a label means "no label". "NA" may be North America."""
    if not is_gap(text, table.options.missing):
        return False
    if key(text) not in MAYBE_GAPS - set(map(key, table.options.missing)):
        return True
    # It does if the file writes its missing numbers in this way.
    for _, cells in table.cells.loc[:, (table.cells == text).any()].items():
        others = cells[(cells != text) & (cells != "")].head(20)
        if _numbers(others) > len(others) / 2:
            return True
    if key(text) == "none" or share < 0.05:
        return key(text) != "none"
    raise TableError(
        f"{quote(text)} in the target could be a class or a missing label; "
        f"say which with --label={text} or --missing={text}"
    )


def _order(text: str) -> tuple[float, str]:
    """Numbers by size, then words by alphabet."""
    value = read_numeral(text).point
    return (np.inf if np.isnan(value) else value), key(text)


def _numbers(texts: Iterable[str]) -> int:
    return sum(read_numeral(text).is_number for text in texts)


def _problem(classes: list[str], rows: int) -> str:
    """Why no classifier can be learned from this target, or ""."""
    if rows < FEWEST_ROWS:
        return f"labels too few rows: {rows}, and {FEWEST_ROWS} are needed"
    if len(classes) == 1:
        return f"has only one class, {quote(classes[0])}, and two are needed"
    many = len(classes) > min(MOST_CLASSES, rows / 2)
    fractions = any(x % 1 > 0 for c in classes for x in read_numeral(c)[:2])
    graded = len(classes) > (10 if fractions else max(20, rows / 10))
    if _numbers(classes) > 0.9 * len(classes) and (many or graded):
        return (
            f"looks continuous, with {len(classes):,} different numbers; "
            "group them into classes, or use regression (chapter 21)"
        )
    problem = (
        f"has {len(classes):,} different values in {rows:,} rows; a target "
        f"has at most {MOST_CLASSES} classes, with several rows each"
    )
    return problem if many else ""
