"""The steps of chapter 16, as `classifiers fit` takes them."""

import json
from argparse import Namespace

from classifiers.commands import outputs
from classifiers.commands.arguments import about, reading_options
from classifiers.commands.predict import label_rows
from classifiers.files import write_all
from classifiers.tables.examples import find_examples
from classifiers.tables.fitting import assess, count_processes, one_thread
from classifiers.tables.messages import TableError
from classifiers.tables.model_file import model_text
from classifiers.tables.new_rows import read_file
from classifiers.tables.reading import read_table
from classifiers.tables.terminal import as_text, labeled_text
from classifiers.tables.trained import train_model
from classifiers.tables.workers import Workers


@one_thread
def take_steps(args: Namespace, workers: Workers) -> str:
    """Read, evaluate and write the outputs, and return the text to print."""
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

    workers.resize(count_processes(examples, args.jobs))
    with about(args.file):
        result, summary = assess(
            examples, args.seed, args.random_folds, run=workers.map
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
