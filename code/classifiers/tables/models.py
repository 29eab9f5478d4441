"""The encoding of columns, and the three models that are compared."""

import math

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from classifiers.estimators import NetworkClassifier
from classifiers.tables.cells.columns import MOST_CATEGORIES


def make_encoder(X: pd.DataFrame) -> ColumnTransformer:
    """An unfitted step that turns the columns of X into finite numbers."""
    numbers = make_pipeline(
        SimpleImputer(
            strategy="median", add_indicator=True, keep_empty_features=True
        ),
        StandardScaler(),
    )
    categories = OneHotEncoder(
        handle_unknown="ignore",
        max_categories=MOST_CATEGORIES,
        sparse_output=False,
    )
    names, numeric = content_order(X), X.select_dtypes("number").columns
    return ColumnTransformer(
        [
            ("numbers", numbers, [n for n in names if n in numeric]),
            ("text", categories, [n for n in names if n not in numeric]),
        ],
    )


def content_order(X: pd.DataFrame) -> list[str]:
    """Sort the columns by their contents, not their names or positions.

    Each input gets its own random starting weights, so without this, moving
    a column in the file would move the network's result a little.
    """
    hashes = {
        name: pd.util.hash_array(values.to_numpy()[:1000]).tobytes()
        for name, values in X.items()
    }
    return sorted(hashes, key=hashes.__getitem__)


def candidates(rows: int, seed: int = 0) -> dict[str, BaseEstimator]:
    """Three unfitted models, simplest first, for this many training rows."""
    batch_size = int(np.clip(rows // 20, 128, 1024))
    batches = math.ceil(rows / batch_size)

    def model(hidden: tuple, rate: float, steps: int) -> NetworkClassifier:
        return NetworkClassifier(
            hidden,
            epochs=max(10, math.ceil(steps / batches)),
            batch_size=batch_size,
            learning_rate=rate,
            weight_decay=1 / rows,  # More rows need less regularization.
            standardize=False,  # The encoder has done it.
            random_state=seed,
        )

    return {
        "majority class": DummyClassifier(strategy="prior"),
        "softmax regression": model((), rate=0.05, steps=150),
        "network": model((32, 32), rate=0.01, steps=300),
    }
