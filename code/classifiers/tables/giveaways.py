"""Detecting leakage: columns that reveal the label on their own."""

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from classifiers.arrays import Integers

SAMPLE = 4000


def gives_away(values: pd.Series, labels: Integers) -> bool:
    """Whether this column alone predicts the labels almost perfectly.

    A small decision tree learns from half of the rows and is tested on the
    others. It must make at most 2% as many errors as always predicting the
    most common class.
    """
    rows = np.random.default_rng(0).permutation(len(labels))[:SAMPLE]
    values, labels = values.iloc[rows], labels[rows]
    leaves = 2 * len(np.unique(labels))
    if values.dtype == object:
        x = pd.factorize(values)[0]
        leaves = max(leaves, 50)
    else:  # A tree takes NaN, and numbers that fit in float32.
        x = values.clip(-1e30, 1e30).to_numpy()
    tree = DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=0)
    tree.fit(x[::2, None], labels[::2])
    errors = np.sum(tree.predict(x[1::2, None]) != labels[1::2])
    guessing = np.sum(np.bincount(labels).argmax() != labels[1::2])
    return bool(guessing >= 5 and errors <= 0.02 * guessing)
