"""A learned vector for each token (chapter 20)."""

import numpy as np

from classifiers.arrays import Array, Integers


def embed(E: Array, tokens: Integers) -> Array:
    """The rows of E (N, d) for tokens (B, K), end to end: (B, K * d)."""
    return E[tokens].reshape(len(tokens), -1)


def embedding_gradient(E: Array, tokens: Integers, dH: Array) -> Array:
    """The gradient for E (N, d), from that for H = embed(E, tokens)."""
    dE = np.zeros_like(E)
    # Unlike dE[tokens] += ..., this adds once for every use of a token.
    np.add.at(dE, tokens, dH.reshape(*tokens.shape, -1))
    return dE


def cosine_similarities(E: Array, vector: Array) -> Array:
    """The cosine of the angle from a vector (d,) to each row of E (N, d)."""
    lengths = np.linalg.norm(E, axis=1) * np.linalg.norm(vector)
    return E @ vector / np.where(lengths > 0, lengths, 1)
