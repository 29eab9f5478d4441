"""The target column as classes, in the reader's own words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from classifiers.tables.cells.numerals import read_numeral
from classifiers.tables.cells.spelling import GAPS, MAYBE_GAPS, key, tidy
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
    cells, notes = table.cells[target], list[str]()
    counts = cells.value_counts(sort=False).sort_values(
        ascending=False, kind="stable"
    )
    spellings: dict[str, list[str]] = defaultdict(list)
    for text in counts.index:
        spellings[key(text, table.options.keep_case)].append(text)

    groups = []
    for texts in spellings.values():
        share = counts[texts].sum() / len(cells) if len(counts) < 999 else 0
        if tidy(texts[0]) in real or not _is_gap(texts[0], share, table):
            groups.append(texts)
            if key(texts[0]) == "none" and not real:
                notes.append(
                    f"{quote(texts[0])} counts as a class. If it means no "
                    f"label, add --missing {tidy(texts[0])}."
                )
        else:
            notes.append(_unlabeled(cells[cells.isin(texts)]))

    groups.sort(key=lambda texts: _order(texts[0]))
    classes = [tidy(texts[0]) for texts in groups]
    number = {text: n for n, texts in enumerate(groups) for text in texts}
    numbers = cells.map(number).dropna().astype(int)
    _check(target, classes, len(numbers))
    notes += _merged(groups)
    return Labels(numbers, classes, notes, _doubts(target, classes, numbers))


def _is_gap(text: str, share: float, table: Table) -> bool:
    """Whether a label means "no label". "NA" may be North America."""
    word = key(text)
    if word in GAPS or word in map(key, table.options.missing):
        return True
    if word not in MAYBE_GAPS:
        return False
    if _among_numbers(text, table):
        return True
    if word == "none":
        return False
    if share < 0.05:
        return True
    raise TableError(
        f"{quote(text)} in the target could be a class or a missing label; "
        f"say which with --label={tidy(text)} or --missing={tidy(text)}"
    )


def _among_numbers(text: str, table: Table) -> bool:
    """Whether the file writes its missing numbers in this way."""
    for _, cells in table.cells.items():
        if (same := cells == text).any():
            others = cells[~same & (cells != "")].head(20)
            numbers = sum(read_numeral(cell).is_number for cell in others)
            if numbers > len(others) / 2:
                return True
    return False


def _unlabeled(cells: pd.Series) -> str:
    rows = f"Left out {count(len(cells), 'row')}"
    if not (text := tidy(cells.iloc[0])):
        return f"{rows} with no label ({lines(cells.index)})."
    return (
        f"{rows} labeled {quote(text)} ({lines(cells.index)}). "
        f"If that is a class, add --label={text}."
    )


def _order(text: str) -> tuple[float, str]:
    """Numbers by size, then words by alphabet."""
    value = read_numeral(text).point
    return (np.inf if np.isnan(value) else value), key(text)


def _merged(groups: list[list[str]]) -> list[str]:
    tidied = [dict.fromkeys(map(tidy, texts)) for texts in groups]
    merged = [" = ".join(map(quote, t)) for t in tidied if len(t) > 1]
    if not merged:
        return []
    return [
        f"Took as one label: {some(merged)}. "
        "If letter case matters, add --keep-case."
    ]


def _are_numbers(classes: list[str]) -> bool:
    numbers = sum(read_numeral(name).is_number for name in classes)
    return numbers > 0.9 * len(classes)


def _check(target: str, classes: list[str], rows: int) -> None:
    """Refuse a target from which no classifier can be learned."""
    if rows < FEWEST_ROWS:
        raise TableError(
            f"too few rows: {rows} with a label in {quote(target)}, and at "
            f"least {FEWEST_ROWS} are needed"
        )
    if len(classes) == 1:
        raise TableError(
            f"{quote(target)} has only one class, {quote(classes[0])}; "
            "a classifier needs at least two"
        )
    many = len(classes) > min(MOST_CLASSES, rows / 2)
    fractions = any(
        value % 1 > 0 for name in classes for value in read_numeral(name)[:2]
    )
    graded = len(classes) > (10 if fractions else max(20, rows / 10))
    if _are_numbers(classes) and (many or graded):
        raise TableError(
            f"{quote(target)} looks continuous, with {len(classes):,} "
            "different numbers; group them into classes, or use regression"
        )
    if many:
        raise TableError(
            f"{quote(target)} has {len(classes):,} different values in "
            f"{rows:,} rows; a target has at most {MOST_CLASSES} classes, "
            "with several rows each"
        )


def _doubts(target: str, classes: list[str], numbers: pd.Series) -> list[str]:
    doubts = []
    rare = [
        f"{quote(classes[n])} ({lines(numbers.index[numbers == n])})"
        for n in np.flatnonzero(np.bincount(numbers) < 5)
    ]
    if rare:
        doubts.append(
            f"Too rare to learn, and perhaps mistyped: {some(rare)}."
        )
    if len(classes) > 20 and _are_numbers(classes):
        doubts.append(
            f"{quote(target)} has {len(classes)} different numbers. If it "
            "is a continuous quantity, regression suits it better."
        )
    return doubts
