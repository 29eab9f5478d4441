"""Ridge regression and the lasso (chapter 21).

Each adds a penalty on the weights to half the mean squared error. The bias
has no penalty.
"""

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_count, check_positive
from classifiers.regression_checks import check_real_dataset


def ridge(X: Array, labels: Array, strength: float) -> tuple[Array, float]:
    """The best w (N,) and b under the penalty ``strength / 2 * sum(w**2)``."""
    X, labels = check_real_dataset(X, labels)
    check_positive("strength", strength)

    (B, N), means, mean_label = X.shape, X.mean(axis=0), labels.mean()
    X, labels = X - means, labels - mean_label
    w = np.linalg.solve(X.T @ X / B + strength * np.eye(N), X.T @ labels / B)
    return w, float(mean_label - means @ w)


def soft_threshold(q: float, strength: float) -> float:
    """Move q toward zero by `strength`, and stop at zero."""
    return q - min(max(q, -strength), strength)


def lasso(
    X: Array, labels: Array, strength: float, sweeps: int = 10_000
) -> tuple[Array, float]:
    """The best w (N,) and b under the penalty ``strength * sum(abs(w))``."""
    X, labels = check_real_dataset(X, labels)
    check_positive("strength", strength)
    check_count("sweeps", sweeps)

    means, c, w = X.mean(axis=0), X.var(axis=0), np.zeros(X.shape[1])
    X, residuals = X - means, labels - labels.mean()
    for _ in range(sweeps):
        before = residuals.copy()
        for n in np.flatnonzero(c):  # A constant feature keeps the weight 0.
            residuals += w[n] * X[:, n]  # Take feature n out of the model.
            q = X[:, n] @ residuals / len(X)
            w[n] = soft_threshold(q, strength) / c[n]
            residuals -= w[n] * X[:, n]
        if np.std(residuals - before) <= 1e-10 * labels.std():
            return w, float(labels.mean() - means @ w)
    raise ValueError(f"no convergence in {sweeps} sweeps; raise sweeps")
