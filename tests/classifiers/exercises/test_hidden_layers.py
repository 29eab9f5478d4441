import numpy as np
import pytest

from chapter_exercises import accepts, rejects
from classifiers.exercises.hidden_layers import (
    check_collapse,
    check_dead_units,
    check_leaky_weights,
)


def test_collapse_by_probing_the_layers():
    def collapse(layers):
        N = layers[0][0].shape[1]
        H = np.vstack([np.zeros(N), np.eye(N)])
        for W, b in layers:
            H = H @ W.T + b
        return (H[1:] - H[0]).T, H[0]

    accepts(check_collapse, collapse)


@pytest.mark.parametrize(
    ("merge", "diagnosis"),
    [
        (lambda W, b, U, c: (W @ U, W @ c + b), "wrong order"),
        (lambda W, b, U, c: (U @ W, b + c), "pass through W2"),
        (lambda W, b, U, c: (U @ W, c), "drops the first bias"),
        (lambda W, b, U, c: (U * W, U @ b + c), "entry by entry"),
        (lambda W, b, U, c: (U @ W, U @ b + c), "Given layers"),
    ],
)
def test_wrong_collapses(merge, diagnosis):
    rejects(check_collapse, lambda ls: merge(*ls[0], *ls[1]), diagnosis)


def test_dead_units_one_at_a_time():
    def dead_units(W, b, H):
        return [max(H @ w) <= -bias for w, bias in zip(W, b, strict=True)]

    accepts(check_dead_units, dead_units)


@pytest.mark.parametrize(
    ("rule", "diagnosis"),
    [
        (lambda A, b: (A <= 0).any(axis=0), "even one example"),
        (lambda A, b: (A > 0).any(axis=0), "the living"),
        (lambda A, b: (A <= 0).all(axis=1), "each example"),
        (lambda A, b: (b >= A).all(axis=0), "leaves out the bias"),
        (lambda A, b: A.mean(axis=0) <= 0, "Given"),
        (lambda A, b: (A < 0).all(axis=0), "exactly 0"),
    ],
)
def test_wrong_dead_units(rule, diagnosis):
    rejects(check_dead_units, lambda W, b, H: rule(H @ W.T + b, b), diagnosis)


def test_leaky_weights_may_be_uniform():
    def leaky_weights(n_in, n_out, leak, rng):
        limit = np.sqrt(6 / (1 + leak**2) / n_in)
        return rng.uniform(-limit, limit, (n_out, n_in))

    accepts(check_leaky_weights, leaky_weights)


@pytest.mark.parametrize(
    ("std", "diagnosis"),
    [
        (lambda n, m, c: (2 / n) ** 0.5, "ignores the leak"),
        (lambda n, m, c: (2 / (1 + c) / n) ** 0.5, "must be squared"),
        (lambda n, m, c: (2 / (1 + c**2) / m) ** 0.5, "divides by n_out"),
        (lambda n, m, c: 2 / (1 + c**2) / n, "not a variance"),
        (lambda n, m, c: 0, "variance 0,"),
    ],
)
def test_wrong_variances(std, diagnosis):
    def leaky_weights(n, m, leak, rng):
        return rng.normal(0, std(n, m, leak), (m, n))

    rejects(check_leaky_weights, leaky_weights, diagnosis)


def test_wrong_kinds_of_weights():
    check = check_leaky_weights
    rejects(check, lambda n, m, c, rng: rng.normal(size=(n, m)), "shape")
    rejects(check, lambda n, m, c, rng: rng.random((m, n)), "mean of zero")
    rejects(check, lambda n, m, c, rng: np.full((m, n), np.nan), "mean of")
