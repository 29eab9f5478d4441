"""Scikit-learn's logistic regression, under either name for its penalty."""

from typing import Any

from sklearn.linear_model import LogisticRegression


def logistic_regression(C: float, **options: Any) -> LogisticRegression:
    """``LogisticRegression(C=C)``, where a larger C is a weaker penalty.

    From version 1.10, scikit-learn asks for ``alpha=1 / C`` instead.
    """
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=1 / C, **options)
    return LogisticRegression(C=C, **options)
