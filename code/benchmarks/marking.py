"""Time `classifiers mark` on a class, beside executing its notebooks."""

import csv
import json
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks import SCRIPTS
from benchmarks.stopwatch import seconds
from benchmarks.table import Row
from bookbuild.support.files import ROOT
from classifiers.commands.mark import cores

STUDENTS = 120
CHAPTERS = ["02-perceptron", "03-logistic", "09-frameworks", "10-speed"]
CELL = re.compile(r"```\{code-cell\}[^\n]*\n(.*?)\n```", re.DOTALL)


def hand_in(notebook: Path, folder: Path, students: int) -> list[Path]:
    """Write the notebook for each student, with the solutions filled in."""
    (page,) = ROOT.glob(f"book/*/{notebook.stem[3:]}.md")
    cells = CELL.findall(page.read_text("utf-8"))
    paths = [folder / f"student {n}.ipynb" for n in range(students)]
    for path in paths:
        document = json.loads(notebook.read_bytes())
        for cell in document["cells"]:
            if "starter" in cell["metadata"].get("tags", []):
                starter = "".join(cell["source"])
                check = starter.splitlines()[-1]
                solution = [c for c in cells if c.endswith(check)][1]
                # Equal answers would be checked only once.
                solution, changed = re.subn(
                    r"(?m)^def .*:$", rf'\g<0>\n    "{path.stem}"', solution
                )
                assert changed
                cell["source"] = starter.removesuffix(check) + solution
        path.write_text(json.dumps(document), "utf-8")
    return paths


def mark(folder: Path) -> None:
    """Run the command, and make sure that every answer earned its mark."""
    out = folder / "marks.csv"
    command = [SCRIPTS / "classifiers", "mark", folder, "--out", out]
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    _, *rows = csv.reader(out.read_text("utf-8").splitlines())
    assert {mark for row in rows for mark in row[1:-2]} == {"1"}


def execute(paths: list[Path]) -> None:
    """Run every cell of each notebook, all the notebooks at once."""
    threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")

    def run(path: Path) -> None:
        client = NotebookClient(nbformat.read(path, 4), timeout=None)
        client.execute(cwd=path.parent, env=os.environ | threads)

    with ThreadPoolExecutor(len(paths)) as pool:
        list(pool.map(run, paths))


def measure(site: Path = ROOT / "_build" / "html") -> list[Row]:
    """A row for each chapter. The peer's time is scaled from a few."""
    rows = []
    for chapter in CHAPTERS:
        with TemporaryDirectory() as name:
            notebook = site / "notebooks" / f"{chapter}.ipynb"
            few = hand_in(notebook, Path(name), STUDENTS)[: cores()]
            ours = seconds(partial(mark, Path(name)))
            peer = seconds(partial(execute, few)) * STUDENTS / len(few)
        title = f"Chapter {int(chapter[:2])}, {STUDENTS} notebooks"
        rows.append(Row(title, ours, "s", peer))
    return rows
