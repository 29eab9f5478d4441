"""Word counts and TF-IDF, as SciPy's sparse arrays (chapter 20)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from classifiers.arrays import Array
from classifiers.words import Vocabulary, check_tokens


def count_words(
    documents: Sequence[Sequence[str]], vocabulary: Vocabulary
) -> csr_array:
    """How often each of N known tokens occurs in each document: (B, N)."""
    rows, columns = [], []
    for i, tokens in enumerate(documents):
        for token in check_tokens(tokens):
            if token in vocabulary:
                rows.append(i)
                columns.append(vocabulary[token])
    # SciPy adds up the ones that fall in the same row and column.
    shape = len(documents), len(vocabulary)
    return csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def fit_idf(X: csr_array) -> Array:
    """Each token's inverse document frequency (N,), from counts (B, N)."""
    containing = (X > 0).sum(axis=0)
    return 1 + np.log((1 + X.shape[0]) / (1 + containing))


def tf_idf(X: csr_array, idf: Array) -> csr_array:
    """Counts (B, N) times idf (N,), with each row scaled to length 1."""
    weighted = X @ diags_array(idf)  # multiplies column n by idf[n]
    lengths = np.sqrt((weighted * weighted).sum(axis=1))
    lengths[lengths == 0] = 1  # A row with no known token stays zero.
    return diags_array(1 / lengths) @ weighted
