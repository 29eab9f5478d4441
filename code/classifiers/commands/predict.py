"""`classifiers predict`: label the rows of a file with a saved model."""

import json
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from classifiers.commands import outputs
from classifiers.commands.arguments import about, reading_options
from classifiers.files import write_all
from classifiers.tables.cells.grid import WORKBOOKS
from classifiers.tables.messages import TableError, printable
from classifiers.tables.model_file import load_model
from classifiers.tables.new_rows import NewRows, read_file
from classifiers.tables.terminal import labeled_text
from classifiers.tables.trained import TrainedModel


def run(args: Namespace) -> str:
    """Do what the command line asks, and return the text to print."""
    outputs.check_outputs([args.out], [args.model, args.new])
    check_out(args.out)
    with about(args.model):
        model = load_model(args.model)
    with about(args.new):
        new = read_file(args.new, model.schema, reading_options(args))
    text, labeled = label_rows(model, new)
    write_all({args.out: text})
    if args.json:
        return json.dumps({"predictions": labeled})
    return f"{labeled_text(labeled)}\n\n{wrote([args.out])}"


def check_out(path: Path) -> None:
    """Refuse a name that promises a workbook."""
    if path.suffix.lower() in WORKBOOKS:
        raise TableError(f"--out writes CSV: end {path} in .csv")


def label_rows(model: TrainedModel, new: NewRows) -> tuple[str, dict]:
    """The text of the predictions file, and what there is to say about it."""
    text = outputs.predictions_csv(new.table.cells, model.label(new.X))
    return text, {"rows": len(new.X), "notes": new.table.notes + new.warnings}


def wrote(paths: Iterable[Path]) -> str:
    """The last line of a command's output."""
    return printable("Wrote " + " and ".join(map(str, paths)))
