"""ROC curves, precision-recall curves and decision thresholds (chapter 12).

An example is predicted positive when its score is at least the threshold.
A rate whose denominator is zero is undefined, and is returned as NaN.
"""

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_labels, check_positive
from classifiers.metrics import ratio


def count_flags(scores: Array, labels: Integers) -> tuple[Integers, Integers]:
    """Count true and false positives at each threshold, highest first."""
    scores, labels = check_scores(scores, labels)
    order = np.argsort(scores)[::-1]
    scores, labels = scores[order], labels[order]
    # No threshold separates equal scores: count only at the last of them.
    last = np.append(scores[1:] != scores[:-1], True)
    return np.cumsum(labels)[last], np.cumsum(1 - labels)[last]


def roc_curve(scores: Array, labels: Integers) -> tuple[Array, Array]:
    """The false positive rate and the recall, from (0, 0) to (1, 1)."""
    tp, fp = count_flags(scores, labels)
    return ratio(np.append(0, fp), fp[-1]), ratio(np.append(0, tp), tp[-1])


def auc(scores: Array, labels: Integers) -> float:
    """The area under the ROC curve."""
    false_positive_rate, recall = roc_curve(scores, labels)
    return float(np.trapezoid(recall, false_positive_rate))


def precision_recall_curve(
    scores: Array, labels: Integers
) -> tuple[Array, Array]:
    """The precision and the recall as the threshold falls."""
    tp, fp = count_flags(scores, labels)
    return ratio(tp, tp + fp), ratio(tp, tp[-1])


def average_precision(scores: Array, labels: Integers) -> float:
    """The mean of the precisions at which the positives are found."""
    precision, recall = precision_recall_curve(scores, labels)
    return float(precision @ np.diff(recall, prepend=0))


def cost_threshold(false_alarm: float, miss: float) -> float:
    """The probability of class 1 above which predicting 1 costs less.

    `false_alarm` is the cost of a false positive, and `miss` is the cost of
    a false negative.
    """
    check_positive("the cost of a false positive", false_alarm)
    check_positive("the cost of a false negative", miss)
    return false_alarm / (false_alarm + miss)


def check_scores(
    scores: ArrayLike, labels: ArrayLike
) -> tuple[Array, Integers]:
    """One score for each label, none of them NaN, and labels of 0 and 1."""
    scores = np.asarray(scores, dtype=float)
    if scores.shape != np.shape(labels):
        raise ValueError(
            f"scores have shape {scores.shape} and labels have shape "
            f"{np.shape(labels)}; both must be (B,)"
        )
    labels = check_labels(labels, classes=2)
    if np.isnan(scores).any():
        raise ValueError(f"scores[{np.isnan(scores).argmax()}] is nan")
    return scores, labels
