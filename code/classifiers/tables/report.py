"""The findings as one web page that needs no other file."""

import base64
import io
import warnings
from importlib.resources import files
from typing import cast

import matplotlib.pyplot as plt
import numpy as np
from jinja2 import Environment, StrictUndefined
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from classifiers.metrics import precision, recall
from classifiers.plots.style import use_style
from classifiers.tables import figures
from classifiers.tables.evaluation import Evaluation
from classifiers.tables.messages import printable
from classifiers.tables.summary import (
    Summary,
    cautions,
    important_columns,
    open_question,
    reading_notes,
)
from classifiers.uncertainty import wilson_interval


def report_page(file_name: str, summary: Summary, result: Evaluation) -> str:
    """The page's HTML. Whatever came from the table is escaped."""
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.filters["percent"] = _percent
    template = files(__package__).joinpath("report.html").read_text("utf-8")
    classes, confusion = summary["classes"], result.confusion
    # The browser sets the letters, and has those that Matplotlib's font lacks.
    settings: dict = {"svg.fonttype": "none", "svg.hashsalt": "report"}
    plt.switch_backend("svg")
    with plt.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")
        use_style()
        plots = {
            "models": _embed(figures.plot_models(result)),
            "confusion": _embed(figures.plot_confusion(result, classes)),
            "confidence": _embed(figures.plot_confidence(result)),
        }
    columns = confusion.sum(axis=1), recall(confusion), precision(confusion)
    return environment.from_string(template).render(
        summary,
        file_name=printable(file_name),
        plots=plots,
        most_shown=figures.MOST_SHOWN,
        question=open_question(summary),
        cautions=cautions(summary),
        important=important_columns(summary),
        trust=trust(result),
        reading=reading_notes(summary),
        per_class=zip(classes, *columns, strict=True),
    )


def trust(result: Evaluation) -> tuple[str, str]:
    """Whether the probabilities can be trusted, and the evidence."""
    confidence = result.Y.max(axis=1)
    right = result.Y.argmax(axis=1) == result.labels
    if len(right) < 100:
        return "There are too few rows to say.", "It takes about 100."
    # The less confident half and the more confident half, worst first.
    halves = np.array_split(np.argsort(confidence, stable=True), 2)
    rows = max(halves, key=lambda r: abs(np.mean(confidence[r] - right[r])))
    said, found = confidence[rows].mean(), right[rows].mean()
    which = "less" if rows is halves[0] else "more"
    evidence = (
        f"For the half of the rows that it was {which} sure of, it said "
        f"{said:.0%} on average, and was right {found:.0%} of the time."
    )
    low, high = wilson_interval(int(right[rows].sum()), len(rows))
    if abs(said - found) < 0.05:
        return "Yes, they are about right.", evidence
    if low < said < high:
        return "They may be off, but chance could explain it.", evidence
    verdict = "too high" if said > found else "too low"
    return f"No, they are {verdict}.", evidence


def _percent(share: float) -> str:
    return "never predicted" if np.isnan(share) else f"{share:.1%}"


def _embed(ax: Axes) -> str:
    """The axes' figure, closed, as an address that holds the image."""
    figure, file = cast(Figure, ax.figure), io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    plt.close(figure)
    data = base64.b64encode(file.getvalue()).decode()
    return f"data:image/svg+xml;base64,{data}"
