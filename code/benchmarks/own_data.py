"""Time and memory of `classifiers fit`, from start to answer."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.table import Row

SMALL, SIZES = 150, (10_000, 100_000)

#: The command. Linux alone tells a process's own peak: the usual call,
#: getrusage, includes the peak of the process that started it.
COMMAND = """
import atexit, pathlib, re, sys
from classifiers.commands import main

status = pathlib.Path("/proc/self/status")
if status.exists():
    peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]
    atexit.register(lambda: print(peak(), file=sys.stderr))
sys.exit(main())
"""


def make_table(rows: int, many_valued: bool) -> pd.DataFrame:
    """Ten columns of numbers with gaps, two of categories, three classes."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 10))
    scores = np.c_[X[:, 0] * X[:, 1], X[:, 2], X[:, 3] - X[:, 4]]
    labels = (3 * scores + rng.gumbel(size=(rows, 3))).argmax(axis=1)
    X[rng.random(X.shape) < 0.01] = np.nan
    table = pd.DataFrame(X.round(4)).add_prefix("x")
    table["color"] = rng.choice(["red", "green", "blue"], rows)
    table["size"] = rng.choice(["S", "M", "L", "XL"], rows)
    if many_valued:  # too few to be an identifier, so it is encoded
        table["town"] = [f"town {n}" for n in rng.choice(rows // 5, rows)]
    return table.assign(label=np.array(["a", "b", "c"])[labels])


def run(name: str, *arguments: str) -> list[Row]:
    """The time and peak memory of `classifiers fit`, in a new process."""
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", COMMAND, "fit", *arguments],
        capture_output=True,
        text=True,
        check=True,
    )
    rows = [Row(name, time.perf_counter() - start, "s")]
    for peak in done.stderr.split()[-1:]:
        rows.append(Row(f"{name}, memory", int(peak) * 1024 / 1e6, "MB"))
    return rows


def measure() -> list[Row]:
    """`--help`, a small table, and large ones with and without many towns."""
    cases = [(SMALL, False)]
    cases += [(size, many) for many in (False, True) for size in SIZES]
    rows = run("`--help`", "--help")[:1]
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for size, many in cases:
            make_table(size, many).to_csv(path, index=False)
            name = f"{size:,} rows" + many * f", {size // 5:,} categories"
            rows += run(name, str(path), "--target", "label", "--json")
    return rows
