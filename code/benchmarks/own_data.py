"""`classifiers fit` beside a scikit-learn script, from start to answer."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

import numpy as np
import pandas as pd
import psutil

from benchmarks import SCRIPTS
from benchmarks.table import Row
from classifiers.tables.evaluation import sample
from classifiers.tables.examples import find_examples
from classifiers.tables.folding.plans import at_random
from classifiers.tables.reading import read_table

OPTIONS = ["--target", "label", "--json"]
PEER = Path(__file__).with_name("own_data_peer.py")
#: The rows, whether a column has many categories, and the peer's `n_jobs`.
#: Where two are given, the faster one counts.
CASES = [
    (150, False, [1, -1]),
    (10_000, False, [-1]),
    (100_000, False, [1, -1]),
    (10_000, True, [-1]),
]
LARGEST = 100_000


class Run(NamedTuple):
    """What one program took, and the JSON that it printed."""

    seconds: float
    megabytes: float  # the peak, over all of its processes together
    answer: dict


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


def save_folds(table: Path, path: Path) -> None:
    """Write the folds and the sample that the command uses, for the peer."""
    examples = find_examples(read_table(table), "label")
    folds = at_random(examples.X, examples.labels, seed=0).folds
    np.savez(path, folds=folds, few=sample(folds, seed=0))


def run(*arguments: object) -> Run:
    """Run a program, and sample its memory as it goes."""
    command, sizes = list(map(str, arguments)), [0]
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )

    def watch(root: psutil.Process) -> None:
        while process.returncode is None:
            with suppress(psutil.Error):  # A process has just ended.
                family = [root, *root.children(recursive=True)]
                sizes.append(sum(each.memory_info().rss for each in family))
            time.sleep(0.2)

    Thread(target=watch, args=[psutil.Process(process.pid)]).start()
    out, errors = process.communicate()
    seconds = time.perf_counter() - start
    if process.returncode:
        raise RuntimeError(errors)
    return Run(seconds, max(sizes) / 1e6, json.loads(out))


def check_same_job(ours: dict, peer: dict) -> None:
    """Refuse a comparison in which the two found different accuracies."""
    if ours["folds"]["kind"] != "random":
        raise RuntimeError("the command did not use the peer's folds")
    # Two standard errors at most: the networks start from different weights.
    tolerance = 1 / np.sqrt(ours["rows"])
    for name in ["the nested choice", *ours["models"]]:
        a, b = (x["models"].get(name, x)["accuracy"] for x in (ours, peer))
        if abs(a - b) > tolerance:
            raise RuntimeError(f"{name}: {a:.1%} here, {b:.1%} for the peer")


def compare(rows: int, many: bool, n_jobs: list[int]) -> tuple[Run, Run]:
    """The command's run on a generated table, and the peer's fastest."""
    with TemporaryDirectory() as folder:
        table, folds = Path(folder, "table.csv"), Path(folder, "folds.npz")
        make_table(rows, many).to_csv(table, index=False)
        save_folds(table, folds)
        ours = run(SCRIPTS / "classifiers", "fit", table, *OPTIONS)
        script = [sys.executable, "-P", PEER, table, folds]
        peers = [run(*script, n) for n in n_jobs]
    for peer in peers:
        check_same_job(ours.answer, peer.answer)
    return ours, min(peers, key=lambda peer: peer.seconds)


def measure() -> Iterator[Row]:
    """The time for each table, and the memory for the largest."""
    for rows, many, n_jobs in CASES:
        ours, peer = compare(rows, many, n_jobs)
        name = f"{rows:,} rows" + many * f", {rows // 5:,} categories"
        yield Row(name, ours.seconds, "s", peer.seconds)
        if rows == LARGEST:
            name += ", peak memory"
            yield Row(name, ours.megabytes, "MB", peer.megabytes)
