"""`classifiers predict`: label the rows of a file with a saved model."""

import json
from argparse import Namespace
from itertools import chain

import pandas as pd

from classifiers.commands import outputs
from classifiers.commands.arguments import about, reading_options
from classifiers.files import write_all
from classifiers.tables.model_file import load_model
from classifiers.tables.new_rows import NewRows, read_file
from classifiers.tables.terminal import labeled_text
from classifiers.tables.trained import TrainedModel


def run(args: Namespace) -> str:
    """Do what the command line asks, and return the text to print."""
    outputs.check_outputs([args.out], [args.model, args.new])
    outputs.check_out(args.out)
    with about(args.model):
        model = load_model(args.model)
    with about(args.new):
        new = read_file(args.new, model.schema, reading_options(args))
    text, labeled = label_rows(model, new)
    write_all({args.out: text})
    if args.json:
        return json.dumps({"predictions": labeled})
    return f"{labeled_text(labeled)}\n\n{outputs.wrote([args.out])}"


def label_rows(model: TrainedModel, new: NewRows) -> tuple[str, dict]:
    """The text of the predictions file, and what there is to say about it."""
    text = predictions_csv(new.table.cells, model.label(new.X))
    return text, {"rows": len(new.X), "notes": new.table.notes + new.warnings}


def predictions_csv(cells: pd.DataFrame, answers: pd.DataFrame) -> str:
    """The new rows as they were written, each followed by its answer."""
    added = list(answers)
    while set(added) & set(cells):
        added = [f"new {name}" for name in added]
    pairs = zip(cells.to_numpy(), answers.to_numpy(), strict=True)
    rows = ([*row, label, f"{p:.4f}"] for row, (label, p) in pairs)
    return outputs.csv_text(chain([[*cells, *added]], rows))
