"""Generated tables whose right accuracy is known. The target is `y`."""

import numpy as np
import pandas as pd

from classifiers.tables.examples import find_examples
from classifiers.tables.reading import table_from_frame


def frame(X, y, **columns):
    return pd.DataFrame(X.round(3)).add_prefix("x").assign(y=y, **columns)


def examples(table, **options):
    return find_examples(table_from_frame(table), "y", **options)


def shuffled(table):
    return table.sample(frac=1, random_state=0)


def unrelated(rows=400, seed=0, columns=3):
    """Independent rows. With three columns the Bayes accuracy is 80.7%."""
    rng = np.random.default_rng(seed)
    y = rng.integers(2, size=rows)
    return frame(rng.normal(size=(rows, columns)) + y[:, None], y)


def visits(people=30, each=6, noise=0.2, seed=0):
    """Each person's rows, one after another. A coin chose each label."""
    rng = np.random.default_rng(seed)
    who = np.repeat(np.arange(people), each)
    X = rng.normal(size=(people, 8))[who]
    X += rng.normal(0, noise, X.shape)
    return frame(X, rng.permutation(people)[who] % 2), who


def drifting(rows=800, seed=0):
    """Random walks, with a label that changes every 40 rows."""
    X = np.random.default_rng(seed).normal(size=(rows, 8)).cumsum(axis=0)
    return frame(X, np.arange(rows) // 40 % 2)
