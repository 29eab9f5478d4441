"""Scores for predicted labels (chapters 1 and 12).

A score whose denominator is zero is undefined, and is returned as NaN.
"""

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers
from classifiers.codings import check_codings
from classifiers.input_checks import check_labels


def accuracy(predicted: ArrayLike, labels: ArrayLike) -> float:
    """The fraction of examples whose predicted label is the true one."""
    predicted, labels = check_pair(predicted, labels)
    return float(np.mean(predicted == labels))


def confusion_matrix(
    predicted: Integers, labels: Integers, classes: int
) -> Integers:
    """Counts, shape (M, M): a row per true class, a column per prediction."""
    predicted, labels = check_pair(predicted, labels)
    cells = check_labels(labels, classes=classes) * classes
    cells += check_labels(predicted, classes=classes)
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def ratio(part: ArrayLike, whole: ArrayLike) -> Array:
    """``part / whole``, entry by entry, and NaN (undefined) for 0 / 0."""
    with np.errstate(invalid="ignore"):
        return np.divide(part, whole)


def recall(confusion: Integers) -> Array:
    """For each class, the fraction of its examples that were found: (M,)."""
    return ratio(confusion.diagonal(), confusion.sum(axis=1))


def precision(confusion: Integers) -> Array:
    """For each class, the fraction of its predictions that are right: (M,)."""
    return ratio(confusion.diagonal(), confusion.sum(axis=0))


def f1(confusion: Integers) -> Array:
    """For each class, the harmonic mean of precision and recall: (M,)."""
    examples, predictions = confusion.sum(axis=1), confusion.sum(axis=0)
    return ratio(2 * confusion.diagonal(), examples + predictions)


def balanced_accuracy(confusion: Integers) -> float:
    """The mean recall of the classes that have examples."""
    return float(np.nanmean(recall(confusion)))


def check_pair(
    predicted: ArrayLike, labels: ArrayLike
) -> tuple[np.ndarray, np.ndarray]:
    """Two arrays of labels with one shape, (B,), and one coding."""
    predicted, labels = np.asarray(predicted), np.asarray(labels)
    if predicted.shape != labels.shape or labels.ndim != 1:
        raise ValueError(
            f"predictions have shape {predicted.shape} and labels have shape "
            f"{labels.shape}; both must be (B,)"
        )
    if len(labels) == 0:
        raise ValueError("there are no examples to score")
    for array in (predicted, labels):
        if array.dtype.kind == "f" and (array % 1 != 0).any():
            raise ValueError(
                f"{array[array % 1 != 0][0]} is not a label; turn logits or "
                "probabilities into labels first"
            )
    check_codings(predicted, labels)
    return predicted, labels
