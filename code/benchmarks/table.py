"""The tables of docs/speed.md: one for each section of the benchmarks."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple, Protocol


class Line(Protocol):
    """Anything that can be a line of a table."""

    def cells(self) -> dict[str, str]:
        """The text under each column's heading."""


class Row(NamedTuple):
    """A measurement of ours and, where there is one, its peer's."""

    name: str
    ours: float
    unit: str
    peer: float | None = None

    def cells(self) -> dict[str, str]:
        """Both figures, and the peer's divided by ours."""
        peer = ratio = ""
        if self.peer is not None:
            peer = figure(self.peer, self.unit)
            ratio = f"{self.peer / self.ours:.2f}"
        ours = figure(self.ours, self.unit)
        return {"What": self.name, "Ours": ours, "Peer": peer, "Ratio": ratio}


def figure(value: float, unit: str) -> str:
    """A measurement to three digits, or to the nearest whole number."""
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    return f"{digits} {unit}".strip()


def markdown(lines: Sequence[Line]) -> str:
    """The lines as one table."""
    headings = list(lines[0].cells())
    rows = [headings, ["---"] * len(headings)]
    rows += [[line.cells()[name] for name in headings] for line in lines]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def run(section: str) -> str:
    """One section's table. Its lines are printed as they are measured."""
    lines = []
    for line in import_module(f"benchmarks.{section}").measure():
        print(*line.cells().values(), sep=" | ", flush=True)
        lines.append(line)
    return markdown(lines)


def replace_table(page: str, title: str, table: str) -> str:
    """The page with `table` in place of the first one under a heading."""
    # The heading, lines that start neither a heading nor a table, the table.
    pattern = rf"^## {re.escape(title)}\n(?:(?![#|]).*\n)*((?:\|.*\n)+)"
    found = re.search(pattern, page, re.MULTILINE)
    if not found:
        raise SystemExit(f'The page has no table under "{title}".')
    return page[: found.start(1)] + table + page[found.end(1) :]
