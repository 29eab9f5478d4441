"""Telling a classifier's labels from its logits and its probabilities."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from classifiers.arrays import Array
from classifiers.plots.classes import (
    column_styles,
    drawn_classes,
    label_styles,
)

Classify = Callable[[Array], ArrayLike]

#: Where one number for each row changes from the first class to the second.
THRESHOLDS = {"logit": 0.0, "probability": 0.5}
KINDS = ["label", *THRESHOLDS]


def class_scores(
    classify: Classify, grid: Array, ax: Axes, kind: str | None
) -> tuple[Array, list[int]]:
    """Any kind of answer as scores (B, M), and a style for each column."""
    if kind not in (None, *KINDS):
        raise ValueError(f"kind must be one of {KINDS}, not {kind!r}")
    answers = np.asarray(classify(grid))
    if answers.ndim == 2 and answers.shape[1] > 1:
        return answers.astype(float), column_styles(answers.shape[1], ax)
    answers = answers.ravel()
    kind = kind or _guess_kind(answers, classify, grid, ax)
    if kind == "label":
        classes, columns = np.unique(answers, return_inverse=True)
        scores = np.eye(len(classes))[columns]
        return scores, label_styles(classes.tolist(), ax)
    threshold = np.full(len(answers), THRESHOLDS[kind])
    return np.c_[threshold, answers], column_styles(2, ax)


def _guess_kind(
    answers: np.ndarray, classify: Classify, grid: Array, ax: Axes
) -> str:
    if answers.dtype.kind != "f":
        return "label"
    if not (_are_whole(answers) or _are_fractions(answers)):
        return "logit"
    # Logits can be whole on a coarse grid, or lie between 0 and 1 all over
    # the view. They seldom do so between the grid's points and far outside.
    elsewhere = _answers_elsewhere(classify, grid)
    values = np.unique(np.r_[answers, elsewhere[~np.isnan(elsewhere)]])
    if len(values) == 1:  # as from zero weights
        return "label" if values[0] in drawn_classes(ax) else "logit"
    # Huge floats are all whole, but unlike labels they do not repeat.
    if _are_whole(values) and 2 * len(set(elsewhere)) <= len(elsewhere):
        return "label"
    return "probability" if _are_fractions(values) else "logit"


def _answers_elsewhere(classify: Classify, grid: Array) -> np.ndarray:
    """The answers at scattered points, from inside the view to far away."""
    steps = np.random.default_rng(0).normal(size=(256, 2))
    steps *= np.geomspace(0.1, 1e4, len(steps))[:, None]
    try:
        with np.errstate(all="ignore"):
            points = grid.mean(axis=0) + steps * np.ptp(grid, axis=0)
            return np.asarray(classify(points)).ravel()
    except (ValueError, IndexError):  # It is defined only near the data.
        return np.empty(0)


def _are_whole(values: np.ndarray) -> bool:
    return bool((values == values.round()).all())


def _are_fractions(values: np.ndarray) -> bool:
    return bool(((values >= 0) & (values <= 1)).all())
