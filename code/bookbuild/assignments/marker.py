"""The model solutions as the marker uses them: run, or as notebooks."""

import contextlib
import io
import linecache
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from nbformat import NotebookNode, v4

from bookbuild.assignments.sources import solution
from bookbuild.notebooks.cells import assemble


def run(name: str, seed: int) -> dict[str, float]:
    """Run a solution, which asserts its conclusions, and return `results`."""
    variables: dict[str, Any] = {"SEED": seed}
    try:
        with contextlib.redirect_stdout(io.StringIO()), plt.rc_context():
            for number, code in enumerate(solution(name)[1::2]):
                where = f"{name} with seed {seed}, block {number}"
                # So that a traceback shows the conclusion that failed.
                lines = code.splitlines(keepends=True)
                linecache.cache[where] = len(code), None, lines, where
                exec(compile(code, where, "exec"), variables)
    finally:
        plt.close("all")
    return variables["results"]


def ranges(name: str, seeds: Sequence[int]) -> str:
    """A Markdown table of each result's range over the seeds.

    Every seed is tried before a failed conclusion is raised.
    """
    runs, failures = [], []
    for seed in seeds:
        try:
            runs.append(run(name, seed))
        except AssertionError as failure:
            failures.append(failure)
    if failures:
        raise ExceptionGroup(f"conclusions of {name} failed", failures)
    lines = ["| Result | Lowest | Median | Highest |", "|---|---|---|---|"]
    for result in runs[0]:
        values = np.quantile([each[result] for each in runs], [0, 0.5, 1])
        lines.append(
            "| {} | {:.3g} | {:.3g} | {:.3g} |".format(result, *values)
        )
    return "\n".join(lines)


def notebook(name: str) -> NotebookNode:
    """A solution as a notebook, in which to enter a student's seed."""
    title, *pieces = solution(name)
    cells = [v4.new_markdown_cell(title), v4.new_code_cell("SEED = 1")]
    for number, piece in enumerate(pieces):
        new_cell = v4.new_markdown_cell if number % 2 else v4.new_code_cell
        if piece.strip():
            cells.append(new_cell(piece.strip()))
    return assemble(cells)
