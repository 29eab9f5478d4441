"""`classifiers fit`: the steps of chapter 16, one after another."""

import json
from argparse import Namespace
from collections.abc import Iterable

from tqdm import tqdm

from classifiers.commands import outputs
from classifiers.commands.arguments import about, reading_options
from classifiers.commands.predict import check_out, label_rows
from classifiers.files import write_all
from classifiers.tables.cells.grid import WORKBOOKS
from classifiers.tables.examples import find_examples
from classifiers.tables.fitting import assess, one_thread
from classifiers.tables.messages import TableError
from classifiers.tables.model_file import model_text
from classifiers.tables.new_rows import read_file
from classifiers.tables.reading import read_table
from classifiers.tables.terminal import as_text, labeled_text
from classifiers.tables.trained import train_model

TABLES = {".csv", ".tsv", ".txt", ".data", ".arff", ".gz", *WORKBOOKS}


@one_thread
def run(args: Namespace) -> str:
    """Do what the command line asks, and return the text to print."""
    _check_arguments(args)
    with about(args.file):
        expect = [args.target] if args.target else []
        table = read_table(args.file, reading_options(args), expect)
        if args.target is None:
            raise TableError(
                f"name the column to predict with --target: {table.listing()}"
            )
        examples = find_examples(
            table,
            args.target,
            args.drop,
            args.keep,
            args.label,
            group=args.group,
            time=args.time,
        )
    if args.predict:
        with about(args.predict):
            options = reading_options(args, "--predict-")
            new = read_file(args.predict, examples.schema, options)

    with about(args.file):
        result, summary = assess(
            examples, args.seed, args.random_folds, _progress
        )
    text, files = [as_text(summary)], {}
    if args.report:
        from classifiers.tables.report import report_page  # slow to import

        files[args.report] = report_page(args.file.name, summary, result)
    if args.save or args.predict:
        model = train_model(examples, result.chosen, args.seed)
    if args.save:
        files[args.save] = model_text(model)
    if args.predict:
        files[args.out], summary["predictions"] = label_rows(model, new)
        text.append(labeled_text(summary["predictions"]))
    write_all(files)
    text += [outputs.wrote(files)] if files else []
    return json.dumps(summary) if args.json else "\n\n".join(text)


def _check_arguments(args: Namespace) -> None:
    if bool(args.predict) != bool(args.out):
        raise TableError("--predict NEW and --out CSV go together")
    if not 0 <= args.seed < 2**32:
        raise TableError(f"--seed must be from 0 to 2^32 - 1, not {args.seed}")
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
        check_out(args.out)


def _progress(steps: list) -> Iterable:
    """A bar, on a terminal only, once a stage has taken two seconds."""
    stage = "Choosing" if isinstance(steps[0], tuple) else "Testing"
    return tqdm(steps, stage, unit="fit", delay=2, leave=False, disable=None)
