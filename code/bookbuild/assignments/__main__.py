"""Run the model solutions for a class, or write them as notebooks."""

import argparse
from collections.abc import Sequence
from pathlib import Path

import matplotlib
import nbformat
from threadpoolctl import threadpool_limits

from bookbuild.assignments import marker
from bookbuild.assignments.sources import SOLUTIONS, sections
from bookbuild.support.files import ROOT, write_atomically

SEEDS = range(1, 21)
RANGES = """\
# The range of each result in [{name}](../{name}.md)

`python -m bookbuild.assignments ranges` wrote this file. It ran the model
solution with the seeds {first} to {last}, and every asserted
conclusion held for all of them. A student who makes other sound choices can
fall outside a range.

{table}
"""


def write_ranges(name: str) -> Path:
    """Run a solution for every seed. Write nothing if a conclusion fails."""
    matplotlib.use("agg")
    with threadpool_limits(1):  # The matrices are small.
        table = marker.ranges(name, SEEDS)
    path = SOLUTIONS / "ranges" / f"{name}.md"
    text = RANGES.format(
        name=name, first=SEEDS[0], last=SEEDS[-1], table=table
    )
    write_atomically(path, text.encode())
    return path


def write_notebook(name: str) -> Path:
    """Write a solution as a notebook that has not been run."""
    path = ROOT / "_build" / "solutions" / f"{name}.ipynb"
    write_atomically(path, nbformat.writes(marker.notebook(name)).encode())
    return path


def main(arguments: Sequence[str] | None = None) -> None:
    """Write the solutions' ranges of results, or their notebooks."""
    writers = {"ranges": write_ranges, "notebooks": write_notebook}
    names = list(sections("assignment"))
    parser = argparse.ArgumentParser(
        prog="python -m bookbuild.assignments", description=main.__doc__
    )
    parser.add_argument("what", choices=writers)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    options = parser.parse_args(arguments)
    for name in options.only:
        print("wrote", writers[options.what](name), flush=True)


if __name__ == "__main__":
    main()
