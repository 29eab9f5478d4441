"""Checkers for chapter 20."""

import numpy as np

from classifiers.activations import log_softmax, softmax
from classifiers.arrays import Array, Integers
from classifiers.embeddings import cosine_similarities
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


def _bernoulli(X: Integers, P: Array, priors: Array) -> Array:
    factors = np.where(X[:, None] > 0, P, 1 - P)
    return np.log(factors).sum(axis=2) + np.log(priors)


@checker
def check_bernoulli_logits(bernoulli_logits: Function) -> None:
    """The logits of naive Bayes on the presence and absence of words."""
    X = np.array([[1, 0, 0], [0, 1, 1]])
    P = np.array([[0.5, 0.2, 0.1], [0.25, 0.6, 0.3]])
    priors = np.array([0.75, 0.25])
    right = _bernoulli(X, P, priors)
    likelihoods = right - np.log(priors)
    expect(
        bernoulli_logits,
        {"X": X, "P": P, "priors": priors},
        right,
        {
            "An absent word is evidence too: it has the factor 1 - P.": (
                X @ np.log(P).T + np.log(priors)
            ),
            "It leaves out the priors.": likelihoods,
            "Add the logarithms of the priors.": likelihoods + priors,
            "Return the logarithm of the product.": np.exp(right),
            "Do not divide by the total over classes.": log_softmax(right),
        },
    )
    expect(
        bernoulli_logits,
        {"X": 3 * X, "P": P, "priors": priors},
        right,
        otherwise="A word that occurs three times is just present.",
    )
    for draw in draws(2):
        B, N, M = draw.count(), draw.count(), draw.count(2)
        X = draw.rng.poisson(1, (B, N))
        P = draw.rng.uniform(0.01, 0.99, (M, N)).round(2)
        priors = draw.rng.dirichlet(np.ones(M))
        arguments = {"X": X, "P": P, "priors": priors}
        expect(bernoulli_logits, arguments, _bernoulli(X, P, priors))
    X, P = np.ones((1, 2000), int), np.full((2, 2000), 0.1)
    priors = np.array([0.5, 0.5])
    expect(
        bernoulli_logits,
        {"X": X, "P": P, "priors": priors},
        _bernoulli(X, P, priors),
        {"The product underflows; add logarithms.": [[-np.inf, -np.inf]]},
    )


@checker
def check_most_similar(most_similar: Function) -> None:
    """The other row of E with the highest cosine similarity to row n."""
    E = np.array([[1.0, 0], [1, 1], [9, 20], [4, 1], [0.1, 0.11]])
    expect(
        most_similar,
        {"E": E, "n": 1},
        4,
        {
            "Leave out the token itself.": 1,
            "A long row wins a dot product; divide by the lengths.": 2,
            "That is the nearest row by distance. Compare angles.": 0,
            "Did you delete row n? That renumbers the rows after it.": 3,
        },
    )
    expect(
        most_similar,
        {"E": np.array([[1.0, 0], [-1, 0.1], [-1, 2]]), "n": 0},
        2,
        {
            "Every other cosine is negative here, so a 0 still wins.": 0,
            "Opposite directions are the least similar.": 1,
        },
    )
    for draw in draws(2):
        N, d = draw.count(2), draw.count(2)
        E = draw.rng.normal(size=(N, d)) * (draw.scale or 1)
        n = int(draw.rng.integers(N))
        right = np.argsort(cosine_similarities(E, E[n]))[-2]
        expect(most_similar, {"E": E, "n": n}, right)


def _top_k(logits: Array, k: int, temperature: float) -> Array:
    kept = np.where(logits >= np.sort(logits)[-k], logits, -np.inf)
    return softmax(kept[None] / temperature)[0]


@checker
def check_top_k(top_k: Function) -> None:
    """The softmax of the k largest logits, with zeros for the others."""
    logits = np.array([1.0, -1, 2, 0.5])
    right, is_kept = _top_k(logits, 2, 2), logits >= 1
    expect(
        top_k,
        {"logits": logits, "k": 2, "temperature": 2.0},
        right,
        {
            "The probabilities that remain must add up to 1.": (
                _top_k(logits, 4, 2) * is_kept
            ),
            "A logit of 0 does not give a probability of 0.": (
                _top_k(logits * is_kept, 4, 2)
            ),
            "It ignores the temperature.": _top_k(logits, 2, 1),
            "Divide by the temperature.": _top_k(logits, 2, 0.5),
            "It keeps one token too many.": _top_k(logits, 3, 2),
            "It keeps one token too few.": _top_k(logits, 1, 2),
        },
    )
    expect(
        top_k,
        {"logits": logits + 5000, "k": 2, "temperature": 2.0},
        right,
        otherwise="Subtract the largest logit, so that exp cannot overflow.",
    )
    for draw in draws(2):
        N, temperature = draw.count(), draw.choice([0.1, 0.5, 1.0, 3.0])
        logits = draw.rng.normal(size=N) * (draw.scale or 1)
        k = 1 + int(draw.rng.integers(N))
        arguments = {"logits": logits, "k": k, "temperature": temperature}
        expect(top_k, arguments, _top_k(logits, k, temperature))
