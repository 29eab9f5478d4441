"""The plots of the report, which chapter 16 shows too."""

from typing import cast

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from classifiers.calibration import reliability_bins
from classifiers.metrics import accuracy
from classifiers.plots.evaluation import confusion, reliability
from classifiers.plots.style import COLORS, GRAY, INK, WIDTH
from classifiers.tables.evaluation import Evaluation
from classifiers.tables.messages import shorten

#: The most classes in a picture of the confusion matrix.
MOST_SHOWN = 16


def plot_models(result: Evaluation) -> Axes:
    """Each model's accuracy, then the nested estimate with its interval."""
    scores = {
        name: accuracy(Y.argmax(axis=1), result.labels)
        for name, Y in result.forecasts.items()
    }
    scores["nested estimate"] = result.accuracy
    _, ax = plt.subplots(figsize=(WIDTH, 0.8 + 0.3 * len(scores)))
    colors = [GRAY] * len(result.forecasts) + [COLORS[0]]
    ax.barh(list(scores), list(scores.values()), 0.6, color=colors)
    last = len(scores) - 1
    ax.plot(result.interval, [last, last], "|-", color=INK, markersize=8)
    for row, score in enumerate(scores.values()):
        end = result.interval[1] if row == last else score
        ax.text(end + 0.012, row, f"{score:.1%}", va="center")
    ax.set(xlim=(0, 1.11), xlabel="accuracy on unseen rows")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.invert_yaxis()
    return ax


def plot_confusion(result: Evaluation, classes: list[str]) -> Axes:
    """The confusion matrix, of the largest classes if there are many."""
    counts = result.confusion
    shown = np.sort(np.argsort(-counts.sum(axis=1), stable=True)[:MOST_SHOWN])
    names = [shorten(classes[m], 18) for m in shown]
    ax = confusion(counts[np.ix_(shown, shown)], names)
    # Leave room for long names and large counts.
    grow = 0.06 * max(map(len, names)) + 0.03 * len(names) * np.log10(
        counts.max()
    )
    figure = cast(Figure, ax.figure)
    figure.set_size_inches(*(figure.get_size_inches() + grow))
    return ax


def plot_confidence(result: Evaluation) -> Axes:
    """The reliability diagram of the confidence in each prediction."""
    right = result.Y.argmax(axis=1) == result.labels
    bins = reliability_bins(result.Y.max(axis=1), right)
    ax = reliability(bins, of="confidence")
    ax.set_ylabel("accuracy")
    return ax
