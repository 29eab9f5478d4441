"""`classifiers fit`: the steps of chapter 16, one after another."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from threadpoolctl import threadpool_limits
from tqdm import tqdm

from classifiers.commands import outputs
from classifiers.tables.cells.grid import WORKBOOKS
from classifiers.tables.evaluation import evaluate
from classifiers.tables.examples import find_examples
from classifiers.tables.messages import TableError, count, printable
from classifiers.tables.options import Options
from classifiers.tables.predictions import predict, read_new_rows
from classifiers.tables.reading import read_table
from classifiers.tables.summary import as_text, bullets, summarize


# The matrices are small, so more threads would only wait for each other.
@threadpool_limits.wrap(limits=1)
def fit(args: Namespace) -> str:
    """Do what the command line asks, and return the text to print."""
    _check_arguments(args)
    with _about(args.file):
        expect = [args.target] if args.target else []
        table = read_table(args.file, _options(args, "--"), expect)
        if args.target is None:
            raise TableError(
                f"name the column to predict with --target: {table.listing()}"
            )
        examples = find_examples(
            table, args.target, args.drop, args.keep, args.label
        )
    if args.predict:
        with _about(args.predict):
            options = _options(args, "--predict-")
            new = read_new_rows(args.predict, table, examples, options)

    with _about(args.file):
        result = evaluate(examples.X, examples.labels, args.seed, _progress)
    summary = summarize(examples, result)
    text, files = [as_text(summary)], {}
    if args.report:
        from classifiers.tables.report import report_page  # slow to import

        files[args.report] = report_page(args.file.name, summary, result)
    if args.predict:
        answers = predict(examples, result.chosen, new.X, args.seed)
        files[args.out] = outputs.predictions_csv(new.table.cells, answers)
        notes = new.table.notes + new.warnings
        summary["predictions"] = {"rows": len(answers), "notes": notes}
        text.append(
            bullets(f"Labeled {count(len(answers), 'new row')}", notes)
        )
    outputs.write_all(files)
    if files:
        text.append(printable("Wrote " + " and ".join(map(str, files))))
    return json.dumps(summary) if args.json else "\n\n".join(text)


def _check_arguments(args: Namespace) -> None:
    if bool(args.predict) != bool(args.out):
        raise TableError("--predict NEW and --out CSV go together")
    if not 0 <= args.seed < 2**32:
        raise TableError(f"--seed must be from 0 to 2^32 - 1, not {args.seed}")
    outputs.check_outputs(
        [path for path in (args.report, args.out) if path],
        [path for path in (args.file, args.predict) if path],
    )
    # These also catch `--report data.csv`, typed in place of --predict.
    if args.report and args.report.suffix.lower() not in (".html", ".htm"):
        raise TableError(f"--report writes HTML: end {args.report} in .html")
    if args.out and args.out.suffix.lower() in WORKBOOKS:
        raise TableError(f"--out writes CSV: end {args.out} in .csv")


def _options(args: Namespace, prefix: str) -> Options:
    start = prefix.removeprefix("--").replace("-", "_")
    given = vars(args)
    return Options(
        encoding=given[f"{start}encoding"],
        separator=given[f"{start}separator"],
        sheet=given[f"{start}sheet"],
        header=given[f"{start}header"],
        decimal={"point": ".", "comma": ","}.get(given[f"{start}decimal"]),
        missing=tuple(args.missing),
        keep_case=args.keep_case,
        merge_case=args.merge_case,
        prefix=prefix,
    )


@contextmanager
def _about(path: Path) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    try:
        yield
    except TableError as error:
        raise TableError(f"{path}: {error}") from error


def _progress(steps: list) -> Iterable:
    """A bar, on a terminal only, once a stage has taken two seconds."""
    stage = "Choosing" if isinstance(steps[0], tuple) else "Testing"
    return tqdm(steps, stage, unit="fit", delay=2, leave=False, disable=None)
