"""Split conformal prediction: sets of classes as answers (chapter 13).

An example's prediction set is ``Y >= conformal_threshold(...)``.
"""

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.calibration import check_distributions
from classifiers.input_checks import check_between, check_labels


def conformal_threshold(Y: Array, labels: Integers, level: float) -> float:
    """The lowest probability at which a class is in a prediction set.

    Y (n, M) and labels (n,) come from examples that the model never saw.
    """
    Y = check_distributions(Y)
    n, M = Y.shape
    check_between("level", level, 0, 1)
    true = Y[np.arange(n), check_labels(labels, rows=n, classes=M)]
    # Without the 1e-9, 10 * (1 - 0.9) would be rounded down to 0.
    k = min(int((n + 1) * (1 - level) + 1e-9), n)
    return float(np.sort(true)[k - 1]) if k > 0 else 0.0
