"""The results of an evaluation, as plain data and as sentences."""

from collections import Counter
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
from classifiers.tables.examples import FOR_FOLDS, Examples
from classifiers.tables.messages import count, quote, some

Summary = dict[str, Any]

#: Two accuracies that differ by less than this tell the same story.
SAME = 0.02
#: A column whose shuffling costs less accuracy than this is not listed.
SLIGHT = 0.005


def summarize(
    examples: Examples,
    result: Evaluation,
    importance: dict[str, float] | None = None,
    if_unrelated: float | None = None,
) -> Summary:
    """Everything that the command reports, ready for JSON.

    `if_unrelated` is the accuracy on random folds, if the plan had a doubt.
    """
    X, labels, confusion = examples.X, examples.labels, result.confusion
    models, losses = {}, result.losses
    for name, Y in result.forecasts.items():
        predicted = Y.argmax(axis=1)
        own = confusion_matrix(predicted, labels, len(examples.classes))
        models[name] = {
            "accuracy": accuracy(predicted, labels),
            "balanced_accuracy": balanced_accuracy(own),
            "loss": losses[name],
        }
    gaps = (X.isna() | (X == NO_VALUE)).sum()
    kinds = {name: rule.kind for name, rule in examples.schema.rules.items()}
    plan, left_out = result.plan, dict(examples.left_out)
    if plan.column in left_out:
        left_out[plan.column] = FOR_FOLDS
    if if_unrelated is not None and if_unrelated < result.accuracy + SAME:
        if_unrelated = None
    summary = {
        "target": examples.target,
        "rows": len(labels),
        "classes": examples.classes,
        "accuracy": result.accuracy,
        "interval": list(result.interval),
        "folds": {
            "kind": plan.kind,
            "column": plan.column,
            "groups": len(np.unique(plan.groups)),
            "how": plan.how,
            "doubt": plan.doubt if if_unrelated else None,
            "accuracy_if_unrelated": if_unrelated,
            "flaw": plan.flaw or None,
        },
        "baseline": result.baseline,
        "balanced_accuracy": balanced_accuracy(confusion),
        "confusion": confusion.tolist(),
        "model": result.chosen,
        "choices": dict(Counter(result.choices)),
        "models": models,
        "mistakes": surest_mistakes(examples, result).to_dict("records"),
        "importance": importance or {},
        "numbers": [name for name in X if kinds[name] == "number"],
        "categories": [name for name in X if kinds[name] == "category"],
        "texts": [name for name in X if kinds[name] == "text"],
        "missing": {name: int(n) for name, n in gaps.items() if n},
        "left_out": left_out,
        "giveaways": examples.giveaways,
        "notes": examples.notes + _repeats(X, result),
    }
    doubts = examples.warnings + _doubts(examples, result)
    return summary | {"warnings": [*open_question(summary)[:1], *doubts]}


def open_question(summary: Summary) -> list[str]:
    """What the table cannot settle about the accuracy, and why."""
    folds = summary["folds"]
    if folds["flaw"]:
        return [folds["flaw"]]
    if not folds["doubt"]:
        return []
    option = "--time" if folds["kind"] == "time" else "--group"
    settle = "name the column that says who with --group, or when with --time"
    if folds["column"]:
        settle = f"give {option} {quote(folds['column'])}"
    return [
        f"The accuracy depends on something that the table cannot settle. "
        f"{folds['doubt']} For new people, things or times, expect about "
        f"{summary['accuracy']:.0%}. Testing on rows picked at random gives "
        f"{folds['accuracy_if_unrelated']:.0%}, which holds only if new rows "
        "will have close relatives among these. The figures here are for the "
        "first case.",
        f"If the rows are related, {settle}. If not, give --random-folds.",
    ]


def cautions(summary: Summary) -> list[str]:
    """The warnings, apart from the open question."""
    question = open_question(summary)
    return [text for text in summary["warnings"] if text not in question]


def important_columns(summary: Summary) -> dict[str, float]:
    """The columns that matter more than a little, ten at most."""
    ranked = list(summary["importance"].items())[:10]
    return {name: lost for name, lost in ranked if lost >= SLIGHT}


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
    repeats = int(X.duplicated().sum())
    if not repeats or result.plan.kind != "random":
        return []
    start = f"{count(repeats, 'row')} with the same features as another"
    if result.groups.max() + 1 < len(X):
        return [f"{start}: none was tested by a model that saw its copy."]
    return [f"{start}: so few combinations exist that repeats are expected."]


def _doubts(examples: Examples, result: Evaluation) -> list[str]:
    doubts = []
    if result.interval[0] <= result.baseline:
        doubts.append(
            "The accuracy is not clearly above that of always answering "
            "with the most common class."
        )
    found = zip(examples.classes, recall(result.confusion), strict=True)
    if missed := [f"{quote(n)} ({r:.0%})" for n, r in found if r < 0.5]:
        doubts.append(
            f"The model finds less than half of these classes: {some(missed)}."
        )
    return doubts


def reading_notes(summary: Summary) -> list[str]:
    """Sentences on how the file was read, and what was used."""
    notes = list(summary["notes"])
    for kind in ("numbers", "categories", "texts"):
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
