"""The results of an evaluation, as plain data and as text for a terminal."""

from collections import Counter
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

from classifiers.metrics import (
    accuracy,
    balanced_accuracy,
    confusion_matrix,
    recall,
)
from classifiers.tables.cells.values import NO_VALUE
from classifiers.tables.evaluation import Evaluation
from classifiers.tables.examples import Examples
from classifiers.tables.messages import count, printable, quote, shorten, some

Summary = dict[str, Any]


def summarize(examples: Examples, result: Evaluation) -> Summary:
    """Everything that the command reports, ready for JSON."""
    X, labels, confusion = examples.X, examples.labels, result.confusion
    models = {}
    for name, Y in result.forecasts.items():
        predicted = Y.argmax(axis=1)
        own = confusion_matrix(predicted, labels, len(examples.classes))
        models[name] = {
            "accuracy": accuracy(predicted, labels),
            "balanced_accuracy": balanced_accuracy(own),
            "loss": result.losses[name],
        }
    gaps = (X.isna() | (X == NO_VALUE)).sum()
    return {
        "target": examples.target,
        "rows": len(labels),
        "classes": examples.classes,
        "accuracy": result.accuracy,
        "interval": list(result.interval),
        "baseline": result.baseline,
        "balanced_accuracy": balanced_accuracy(confusion),
        "confusion": confusion.tolist(),
        "model": result.chosen,
        "choices": dict(Counter(result.choices)),
        "models": models,
        "mistakes": surest_mistakes(examples, result).to_dict("records"),
        "numbers": [name for name in X if name in examples.units],
        "categories": [name for name in X if name not in examples.units],
        "missing": {name: int(n) for name, n in gaps.items() if n},
        "left_out": examples.left_out,
        "giveaways": examples.giveaways,
        "notes": examples.notes + _repeats(X, result),
        "warnings": examples.warnings + _doubts(examples, result),
    }


def surest_mistakes(examples: Examples, result: Evaluation) -> pd.DataFrame:
    """The ten wrong answers that were given with the most confidence."""
    names, predicted = np.array(examples.classes), result.Y.argmax(axis=1)
    answers = pd.DataFrame(
        {
            "line": examples.X.index,
            "label": names[examples.labels],
            "prediction": names[predicted],
            "probability": result.Y.max(axis=1),
        }
    )
    return answers[predicted != examples.labels].nlargest(10, "probability")


def _repeats(X: pd.DataFrame, result: Evaluation) -> list[str]:
    if not (repeats := int(X.duplicated().sum())):
        return []
    start = f"{count(repeats, 'row')} with the same features as another"
    if result.groups.max() + 1 < len(X):
        return [f"{start}: identical rows share a fold."]
    return [f"{start}: so few combinations exist that repeats are expected."]


def _doubts(examples: Examples, result: Evaluation) -> list[str]:
    doubts = []
    if result.interval[0] <= result.baseline:
        doubts.append(
            "The accuracy is not clearly above that of always answering "
            "with the largest class."
        )
    found = zip(examples.classes, recall(result.confusion), strict=True)
    if missed := [f"{quote(n)} ({r:.0%})" for n, r in found if r < 0.5]:
        doubts.append(f"Recall is below 50% for: {some(missed)}.")
    return doubts


def reading_notes(summary: Summary) -> list[str]:
    """Sentences on how the file was read, and what was used."""
    notes = list(summary["notes"])
    for kind in ("numbers", "categories"):
        if summary[kind]:
            notes.append(f"As {kind}: {some(map(quote, summary[kind]), 20)}.")
    if gaps := summary["missing"].items():
        listed = some((f"{n:,} in {quote(name)}" for name, n in gaps), 10)
        notes.append(f"Missing values: {listed}.")
    reasons: dict[str, list[str]] = {}
    for name, why in summary["left_out"].items():
        reasons.setdefault(why, []).append(quote(name))
    return notes + [
        f"Left out {some(names, 10)}: {why}." for why, names in reasons.items()
    ]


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
        bullets("How the table was read", reading_notes(summary)),
        models.to_string(formatters=[percent, percent, "{:.3f}".format]),
        f"Chosen, for its lowest loss: {summary['model']}\n"
        f"Accuracy by nested cross-validation: {summary['accuracy']:.1%} "
        f"(95% interval {low:.1%} to {high:.1%})\n"
        f"Balanced accuracy: {summary['balanced_accuracy']:.1%}\n"
        f"Baseline, always the largest class: {summary['baseline']:.1%}",
        _confusion_text(summary),
        bullets("Warnings", summary["warnings"]),
    ]
    return "\n\n".join(filter(None, parts))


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
