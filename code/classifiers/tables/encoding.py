"""Turning columns of numbers, categories and text into a model's inputs."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin

from classifiers.arrays import Array
from classifiers.bag_of_words import count_words, fit_idf, tf_idf
from classifiers.tables.cells.columns import MOST_CATEGORIES
from classifiers.tables.cells.spelling import key
from classifiers.tables.cells.values import NO_VALUE
from classifiers.words import fit_vocabulary, tokenize

MOST_WORDS = 10_000
#: A text's TF-IDF vector gets this length, so that one penalty suits both its
#: words and the standardized numbers beside them.
TEXT_LENGTH = 2.0

#: A row of inputs for each example: an array, or a sparse one if it has words.
Inputs = Any


@dataclass
class NumberEncoding:
    """Imputation, a missing indicator, and standardization."""

    median: float
    means: list[float]  # of the number, and of the indicator if there is one
    spreads: list[float]

    @classmethod
    def fit(cls, values: pd.Series) -> Self:
        """Learn from a column's training rows."""
        median = float(values.median()) if values.count() else 0.0
        both = np.column_stack([values.fillna(median), values.isna()])
        inputs = both if values.hasnans else both[:, :1]
        varies = np.ptp(inputs, axis=0) > 1e-100
        spreads = np.where(varies, inputs.std(axis=0), 1.0)
        return cls(median, inputs.mean(axis=0).tolist(), spreads.tolist())

    def __call__(self, values: pd.Series) -> Array:
        both = np.column_stack([values.fillna(self.median), values.isna()])
        return (both[:, : len(self.means)] - self.means) / self.spreads


@dataclass
class CategoryEncoding:
    """One-hot encoding. A rare or unknown category gets zeros."""

    categories: list[str]

    @classmethod
    def fit(cls, values: pd.Series) -> Self:
        """Keep the most common of the categories that occur twice or more."""
        counts = values.fillna(NO_VALUE).astype(str).value_counts()
        counts = counts[counts > 1].sort_index()
        return cls(sorted(counts.nlargest(MOST_CATEGORIES).index))

    def __call__(self, values: pd.Series) -> Array:
        codes, names = pd.factorize(values.fillna(NO_VALUE).astype(str))
        # pandas may give "Dream" where `read_table` gave "dream".
        names = [n if n in self.categories else key(n) for n in names]
        places = pd.Index(self.categories).get_indexer(names)[codes]
        return np.equal.outer(places, range(len(self.categories))) * 1.0


@dataclass
class TextEncoding:
    """The TF-IDF vectors of chapter 20."""

    words: list[str]
    idf: list[float]

    @classmethod
    def fit(cls, values: pd.Series) -> Self:
        """Keep the most common words, of those that occur in two rows."""
        words = list(fit_vocabulary(values))[:MOST_WORDS]
        return cls(words, fit_idf(_counts(values, words)).tolist())

    def __call__(self, values: pd.Series) -> Inputs:
        counts = _counts(values, self.words)
        return TEXT_LENGTH * tf_idf(counts, np.array(self.idf))


def _counts(values: pd.Series, words: list[str]) -> sparse.csr_array:
    documents = [
        text if isinstance(text, tuple) else tokenize(text)
        for text in values.fillna("")
    ]
    return count_words(documents, {word: n for n, word in enumerate(words)})


Encoding = NumberEncoding | CategoryEncoding | TextEncoding
ENCODINGS: dict[str, type[Encoding]] = {
    "number": NumberEncoding,
    "category": CategoryEncoding,
    "text": TextEncoding,
}


def kind_of(values: pd.Series) -> str:
    """A key of `ENCODINGS`. A text is stored as the tuple of its tokens."""
    if pd.api.types.is_numeric_dtype(values):
        return "number"
    return "text" if isinstance(values.iloc[0], tuple) else "category"


class Encoder(TransformerMixin, BaseEstimator):
    """Encodes each of the `columns` by its kind, and joins the results."""

    def __init__(self, columns: list[str]) -> None:
        self.columns = columns

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        """Learn an encoding for each column, from these rows alone."""
        self.encodings_ = {
            name: ENCODINGS[kind_of(X[name])].fit(X[name])
            for name in self.columns
        }
        return self

    def transform(self, X: pd.DataFrame) -> Inputs:
        """The inputs for any rows that have these columns."""
        return join([f(X[name]) for name, f in self.encodings_.items()])


def join(blocks: list[Inputs]) -> Inputs:
    """Put the inputs of several columns side by side."""
    if not any(block.shape[1] for block in blocks):  # Nothing occurs twice.
        return np.zeros((blocks[0].shape[0], 1))
    if any(map(sparse.issparse, blocks)):
        return sparse.hstack([*map(sparse.csr_array, blocks)], format="csr")
    return np.hstack(blocks)


def as_codes(X: pd.DataFrame) -> pd.DataFrame:
    """Numbers as they are, and other values numbered as they first appear."""
    return pd.DataFrame(
        {
            name: x if kind_of(x) == "number" else pd.factorize(x)[0]
            for name, x in X.reset_index(drop=True).items()
        },
        index=range(len(X)),
        dtype=float,
    )


def content_order(X: pd.DataFrame) -> list[str]:
    """Sort the columns by kind and contents, not by name or position.

    Each input gets its own random initial weights, so without this, moving
    a column in the file would move the network's result a little.
    """
    keys = {
        name: (list(ENCODINGS).index(kind_of(X[name])), x.to_numpy().tobytes())
        for name, x in as_codes(X.head(1000)).items()
    }
    return sorted(keys, key=keys.__getitem__)
