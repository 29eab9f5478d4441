"""`classifiers fit`: what happens before its libraries are imported."""

import atexit
import gc
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from joblib import cpu_count
from tqdm import tqdm

from classifiers.commands import outputs
from classifiers.tables.cells.grid import WORKBOOKS
from classifiers.tables.messages import TableError
from classifiers.tables.workers import Workers

TABLES = {".csv", ".tsv", ".txt", ".data", ".arff", ".gz", *WORKBOOKS}
#: A file of more bytes than this is likely to be worth a second process.
LARGE = 100_000


def run(args: Namespace) -> str:
    """Do what the command line asks, and return the text to print."""
    _check_arguments(args)
    with _rare_collections(), _bar() as report, Workers(report) as workers:
        if args.file.stat().st_size > LARGE:
            # It imports its libraries while this process does the same.
            workers.resize(min(2, args.jobs or cpu_count()))
        from classifiers.commands.fit_steps import take_steps

        return take_steps(args, workers)


def _check_arguments(args: Namespace) -> None:
    if bool(args.predict) != bool(args.out):
        raise TableError("--predict NEW and --out CSV go together")
    if not 0 <= args.seed < 2**32:
        raise TableError(f"--seed must be from 0 to 2^32 - 1, not {args.seed}")
    if args.jobs is not None and args.jobs < 1:
        raise TableError(f"--jobs must be at least 1, not {args.jobs}")
    outputs.check_outputs(
        [path for path in (args.report, args.out, args.save) if path],
        [path for path in (args.file, args.predict) if path],
    )
    # These also catch `--report data.csv`, typed in place of --predict.
    if args.report and args.report.suffix.lower() not in (".html", ".htm"):
        raise TableError(f"--report writes HTML: end {args.report} in .html")
    if args.save and args.save.suffix.lower() in TABLES:
        raise TableError(f"--save writes a model: end {args.save} in .json")
    if args.out:
        outputs.check_out(args.out)


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Keep the garbage collector from searching what lasts to the end.

    Importing and reading make millions of such objects.
    """
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # The system frees the memory at once.
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _bar() -> Iterator[Callable[[int, int], None]]:
    """A progress bar, on a terminal only, and not in the first seconds."""
    form = "Cross-validating: {bar} {n} of {total} rounds"
    with tqdm(bar_format=form, delay=5, leave=False, disable=None) as bar:

        def report(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield report
