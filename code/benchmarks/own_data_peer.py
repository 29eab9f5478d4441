"""The comparison that `classifiers fit` makes, in plain scikit-learn.

Usage: python own_data_peer.py TABLE.csv FOLDS.npz N_JOBS

FOLDS holds each row's fold, and the rows that the inner folds may use. The
script imports nothing from the book, and prints its results as JSON.
"""

import json
import math
import sys

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import (
    GridSearchCV,
    PredefinedSplit,
    cross_validate,
)
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def pipeline(model: object) -> Pipeline:
    """Impute and standardize numbers, one-hot encode the rest, and model."""
    imputer = SimpleImputer(strategy="median", add_indicator=True)
    one_hot = OneHotEncoder(
        max_categories=51, handle_unknown="ignore", sparse_output=False
    )
    encoder = make_column_transformer(
        (
            make_pipeline(imputer, StandardScaler()),
            make_column_selector(dtype_include="number"),
        ),
        (one_hot, make_column_selector(dtype_exclude="number")),
    )
    return Pipeline([("encoder", encoder), ("model", model)])


def candidates(rows: int) -> dict[str, object]:
    """The six models, with the command's settings for this many rows."""
    batch = min(rows, int(np.clip(rows // 20, 128, 1024)))
    epochs = max(10, math.ceil(300 / math.ceil(rows / batch)))
    penalties = {", strong penalty": 0.04, "": 1, ", weak penalty": 25}
    return {
        "majority class": DummyClassifier(),
        **{
            f"softmax regression{name}": LogisticRegression(C=C, tol=0.0003)
            for name, C in penalties.items()
        },
        "network": MLPClassifier(
            (32, 32),
            alpha=batch / rows,  # It is divided by the batch size.
            batch_size=batch,
            learning_rate_init=0.01,
            max_iter=epochs,
            random_state=0,
        ),
        "boosted trees": HistGradientBoostingClassifier(
            learning_rate=0.2,
            max_iter=int(np.clip(math.sqrt(rows), 20, 60)),
            max_leaf_nodes=int(np.clip(math.sqrt(rows) / 2, 4, 31)),
            min_samples_leaf=int(np.clip(rows // 12, 2, 20)),
            l2_regularization=1.0,
            early_stopping=False,
            random_state=0,
        ),
    }


def choose(X: pd.DataFrame, y: np.ndarray, folds: np.ndarray, n: int) -> str:
    """The model with the lowest cross-entropy over these four folds."""
    models = candidates(len(X) * 3 // 4)
    search = GridSearchCV(
        pipeline(DummyClassifier()),
        {"model": list(models.values())},
        scoring="neg_log_loss",
        cv=PredefinedSplit(folds),
        refit=False,  # The outer folds have fitted every model already.
        n_jobs=n,
    )
    return list(models)[search.fit(X, y).best_index_]


def importance(
    fitted: list[Pipeline], X: pd.DataFrame, y: np.ndarray, folds: np.ndarray
) -> dict[str, float]:
    """The accuracy lost by shuffling, on as many rows as the command uses."""
    lost = []
    for k, model in enumerate(fitted[: math.ceil(5000 / len(X))]):
        held = np.flatnonzero(folds == k)
        rows = np.resize(held, int(np.clip(3 * len(held), 600, 3000)))
        found = permutation_importance(
            model, X.iloc[rows], y[rows], n_repeats=1, random_state=0
        )
        lost.append(found.importances_mean)
    return dict(zip(X, np.mean(lost, axis=0), strict=True))


def compare(table: str, plan: str, n_jobs: int) -> dict:
    """Each model's scores, the nested accuracy, and column importance."""
    X = pd.read_csv(table)
    classes, y = np.unique(X.pop("label"), return_inverse=True)
    folds, few = np.load(plan).values()

    fitted, Y = {}, {}
    for name, model in candidates(len(X) * 4 // 5).items():
        fitted[name] = cross_validate(
            pipeline(model),
            X,
            y,
            cv=PredefinedSplit(folds),
            scoring=lambda *_: 0,  # The probabilities below give the scores.
            return_estimator=True,
            n_jobs=n_jobs,
        )["estimator"]
        Y[name] = np.empty((len(X), len(classes)))
        for k, each in enumerate(fitted[name]):
            Y[name][folds == k] = each.predict_proba(X[folds == k])

    predicted = np.empty_like(y)
    for k in range(5):
        rest = few[folds[few] != k]
        name = choose(X.iloc[rest], y[rest], folds[rest], n_jobs)
        predicted[folds == k] = Y[name][folds == k].argmax(axis=1)

    models = {
        name: {"accuracy": np.mean(P.argmax(1) == y), "loss": log_loss(y, P)}
        for name, P in Y.items()
    }
    chosen = min(models, key=lambda name: models[name]["loss"])
    return {
        "accuracy": np.mean(predicted == y),
        "confusion": confusion_matrix(y, predicted).tolist(),
        "model": chosen,
        "models": models,
        "importance": importance(fitted[chosen], X, y, folds),
    }


if __name__ == "__main__":
    print(json.dumps(compare(sys.argv[1], sys.argv[2], int(sys.argv[3]))))
