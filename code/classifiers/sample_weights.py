"""A loss in which some examples count for more than others.

The training loops hand a loss one integer for each example, normally its
label. With sample weights, that integer is the example's row number, and the
loss looks up both the label and the weight.
"""

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from classifiers.arrays import Array, Integers
from classifiers.backpropagation import Objective
from classifiers.class_weights import weighted_loss_and_gradient


def objective_by_row(labels: Integers, weights: Array) -> Objective:
    """Weighted cross-entropy, which takes row numbers in place of labels."""
    return lambda network, X, rows: weighted_loss_and_gradient(
        network, X, labels[rows], weights[rows]
    )


def check_sample_weights(
    sample_weights: ArrayLike, labels: Integers, dtype: DTypeLike
) -> Array:
    """A weight for each example, divided by their mean."""
    weights = np.asarray(sample_weights, dtype=float)
    if weights.shape != labels.shape:
        raise ValueError(
            f"the sample weights must have shape {labels.shape}, "
            f"one for each example, not {weights.shape}"
        )
    if (bad := ~np.isfinite(weights) | (weights < 0)).any():
        raise ValueError(
            f"the sample weight of row {bad.argmax()} is {weights[bad][0]}, "
            "not a finite number of at least 0"
        )
    if len(np.unique(labels[weights > 0])) < 2:
        raise ValueError(
            "training needs two classes with sample weights above zero"
        )
    return (weights / weights.mean()).astype(dtype)
