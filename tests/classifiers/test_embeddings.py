"""Embeddings, against one-hot products and scikit-learn to 1e-12."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics.pairwise import cosine_similarity

from classifiers.embeddings import (
    cosine_similarities,
    embed,
    embedding_gradient,
)


@pytest.mark.parametrize("seed", range(5))
def test_a_lookup_is_a_product_with_one_hot_vectors(seed):
    rng = np.random.default_rng(seed)
    E, tokens = rng.normal(size=(4, 3)), rng.integers(4, size=(9, 2))
    one_hot, dH = np.eye(4)[tokens.ravel()], rng.normal(size=(9, 6))
    assert_allclose(embed(E, tokens), (one_hot @ E).reshape(9, 6))
    expected = one_hot.T @ dH.reshape(18, 3)
    assert_allclose(embedding_gradient(E, tokens, dH), expected, atol=1e-12)


def test_cosines_match_scikit_learn_even_for_a_zero_row():
    E = np.random.default_rng(0).normal(size=(6, 3))
    E[2] = 0
    ours = [cosine_similarities(E, row) for row in E]
    assert_allclose(ours, cosine_similarity(E), atol=1e-12)
