"""A summary as text for a terminal."""

from textwrap import fill

import numpy as np
import pandas as pd

from classifiers.tables.messages import count, printable, quote, shorten
from classifiers.tables.summary import (
    Summary,
    cautions,
    important_columns,
    open_question,
    reading_notes,
)


def bullets(title: str, items: list[str]) -> str:
    """A titled list, wrapped for a terminal."""
    wrapped = [
        fill(
            printable(item),
            79,
            initial_indent="- ",
            subsequent_indent="  ",
            break_on_hyphens=False,
        )
        for item in items
    ]
    return "\n".join([title, *wrapped]) if items else ""


def as_text(summary: Summary) -> str:
    """The summary as the command prints it."""
    models = pd.DataFrame(summary["models"]).T
    models.columns = ["accuracy", "balanced", "loss"]
    percent = "{:.1%}".format
    low, high = summary["interval"]
    parts = [
        f"Predicting {quote(summary['target'])}: "
        f"{len(summary['classes'])} classes, {summary['rows']:,} rows",
        bullets("Read this first", open_question(summary)),
        bullets("How the table was read", reading_notes(summary)),
        bullets("How the folds were cut", [summary["folds"]["how"]]),
        models.to_string(formatters=[percent, percent, "{:.3f}".format]),
        f"Chosen, for its lowest loss: {summary['model']}\n"
        f"Accuracy by nested cross-validation: {summary['accuracy']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})\n"
        f"Balanced accuracy: {summary['balanced_accuracy']:.1%}\n"
        f"Baseline, always the largest class: {summary['baseline']:.1%}",
        _confusion_text(summary),
        _importance_text(summary),
        bullets("Warnings", cautions(summary)),
    ]
    return "\n\n".join(filter(None, parts))


def labeled_text(predictions: dict) -> str:
    """How many new rows were labeled, with any notes on them."""
    title = f"Labeled {count(predictions['rows'], 'new row')}"
    return bullets(title, predictions["notes"]) or title


def _importance_text(summary: Summary) -> str:
    lines = [
        f"{100 * lost:5.1f}  {shorten(name, 70)}"
        for name, lost in important_columns(summary).items()
    ]
    title = "Which columns mattered (points of accuracy lost when shuffled)"
    return "\n".join([title, *(lines or ["  No one column did."])])


def _confusion_text(summary: Summary) -> str:
    names = [shorten(name, 24) for name in summary["classes"]]
    counts = np.array(summary["confusion"])
    if len(names) > 30:
        return "The confusion matrix is too wide to print; --json holds it."
    table = pd.DataFrame(counts, names, names)
    if len(table.to_string().partition("\n")[0]) > 79:
        table.index = [f"({n}) {name}" for n, name in enumerate(names, 1)]
        table.columns = [f"({n + 1})" for n in range(len(names))]
    return "True class (row) by prediction (column)\n" + table.to_string()
