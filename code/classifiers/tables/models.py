"""The models that are compared."""

import math
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.pipeline import make_pipeline

from classifiers.arrays import Array
from classifiers.estimators import NetworkClassifier
from classifiers.library_models import logistic_regression
from classifiers.tables.encoding import Encoder, Inputs, content_order

BASELINE = "majority class"
COMMON_INPUTS = 300


def make_encoder(X: pd.DataFrame) -> Encoder:
    """An unfitted step that turns the columns of X into finite numbers."""
    return Encoder(content_order(X))


def candidates(rows: int, seed: int = 0) -> dict[str, BaseEstimator]:
    """Unfitted models, simplest first, for this many training rows."""
    softmax = partial(logistic_regression, tol=0.0003)
    return {
        BASELINE: DummyClassifier(strategy="prior"),
        "softmax regression, strong penalty": softmax(C=0.04),
        "softmax regression": softmax(C=1),
        "softmax regression, weak penalty": softmax(C=25),
        "network": make_pipeline(CommonInputs(), network(rows, seed)),
        "boosted trees": make_pipeline(CommonInputs(), boosting(rows, seed)),
    }


def network(rows: int, seed: int) -> NetworkClassifier:
    """Two hidden layers, trained for at least 300 steps and 10 epochs."""
    batch_size = int(np.clip(rows // 20, 128, 1024))
    return NetworkClassifier(
        (32, 32),
        epochs=max(10, math.ceil(300 / math.ceil(rows / batch_size))),
        batch_size=batch_size,
        learning_rate=0.01,
        weight_decay=1 / rows,  # More rows need less regularization.
        standardize=False,  # The encoder has done it.
        random_state=seed,
    )


def boosting(rows: int, seed: int) -> HistGradientBoostingClassifier:
    """Boosted trees, with more rounds and larger trees for more rows."""
    return HistGradientBoostingClassifier(
        learning_rate=0.2,
        max_iter=int(np.clip(math.sqrt(rows), 20, 60)),
        max_leaf_nodes=int(np.clip(math.sqrt(rows) / 2, 4, 31)),
        min_samples_leaf=int(np.clip(rows // 12, 2, 20)),
        l2_regularization=1.0,
        early_stopping=False,  # Its random validation rows would leak.
        random_state=seed,
    )


class CommonInputs(TransformerMixin, BaseEstimator):
    """Of sparse inputs, keeps the 300 that are least often zero.

    Thousands of rare words would make a network or a tree slow, and help it
    little. Dense inputs are all kept.
    """

    def fit(self, X: Inputs, y: object = None) -> Self:
        """Choose the inputs, as `kept_`."""
        self.kept_ = np.arange(X.shape[1])
        if issparse(X):
            order = np.argsort(-X.count_nonzero(axis=0), stable=True)
            self.kept_ = np.sort(order[:COMMON_INPUTS])
        return self

    def transform(self, X: Inputs) -> Array:
        """The chosen inputs, as an ordinary array."""
        return X[:, self.kept_].toarray() if issparse(X) else X
