"""Detecting leakage: columns that reveal the label on their own."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from classifiers.arrays import Integers

SAMPLE = 4000
MOST_CODES = 100


def gives_away(values: pd.Series, labels: Integers) -> bool:
    """Whether this column alone predicts the labels almost perfectly.

    A small decision tree learns from half of the rows and is tested on the
    others. It must make at most 2% as many errors as always predicting the
    most common class. For a column of codes the limit is 20%, since a code
    that good is more often a finer form of the label than a measurement.
    """
    rows = np.random.default_rng(0).permutation(len(labels))[:SAMPLE]
    values, labels = values.iloc[rows], labels[rows]
    if pd.api.types.is_numeric_dtype(values):
        # A tree takes NaN, and numbers that fit in float32.
        x = values.clip(-1e30, 1e30).to_numpy()
    else:
        x = pd.factorize(values)[0]
    codes = pd.Series(x).dropna().unique()
    is_code = not (codes % 1).any() and len(codes) <= min(
        MOST_CODES, len(x) / 10
    )
    leaves = 2 * len(np.unique(labels))
    if is_code or values.dtype == object:
        leaves = max(leaves, MOST_CODES)
    tree = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0)
    tree.fit(x[::2, None], labels[::2])
    errors = np.sum(tree.predict(x[1::2, None]) != labels[1::2])
    guessing = np.sum(np.bincount(labels).argmax() != labels[1::2])
    limit = 0.2 if is_code else 0.02
    return bool(guessing >= 5 and errors <= limit * guessing)
