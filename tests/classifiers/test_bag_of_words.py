"""Counts and TF-IDF, against scikit-learn to 1e-12."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from classifiers.bag_of_words import count_words, fit_idf, tf_idf
from classifiers.words import fit_vocabulary


@pytest.mark.parametrize("seed", range(5))
def test_features_match_scikit_learn_on_new_documents(seed):
    rng = np.random.default_rng(seed)
    documents = [
        [str(n) for n in rng.zipf(1.5, rng.integers(12))] for _ in range(60)
    ]
    old, new = documents[:40], [*documents[40:], [], ["unseen"]]
    vocabulary = fit_vocabulary(old)
    counter = CountVectorizer(analyzer=list, min_df=2).fit(old)
    assert set(vocabulary) == set(counter.vocabulary_)
    order = [counter.vocabulary_[token] for token in vocabulary]
    X, theirs = count_words(new, vocabulary), counter.transform(new)
    assert_array_equal(X.toarray(), theirs.toarray()[:, order])

    weighted = tf_idf(X, fit_idf(count_words(old, vocabulary)))
    theirs = TfidfTransformer().fit(counter.transform(old)).transform(theirs)
    assert_allclose(weighted.toarray(), theirs.toarray()[:, order], 1e-12)


def test_only_the_tokens_are_stored():
    vocabulary = {str(n): n for n in range(50_000)}
    X = count_words([[token] for token in vocabulary], vocabulary)
    assert tf_idf(X, fit_idf(X)).nnz == 50_000


def test_documents_with_no_known_token_give_zeros():
    assert count_words([["b"]], {"a": 0}).toarray().tolist() == [[0]]
