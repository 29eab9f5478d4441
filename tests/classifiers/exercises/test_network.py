import numpy as np
import pytest

from chapter_exercises import accepts, rejects
from classifiers.exercises.network import (
    check_count_parameters,
    check_diamond,
    check_shuffled_batches,
)
from classifiers.exercises.network_tensorflow import check_descend
from classifiers.network import new_network

# isort: split
import tensorflow as tf


def test_count_parameters():
    check = check_count_parameters
    accepts(check, lambda sizes: new_network(sizes).theta.size)
    rejects(check, lambda s: np.dot(s[1:], s[:-1]), "not the biases")
    rejects(check, lambda s: np.dot(s[1:], s[:-1]) + sum(s), "inputs biases")
    rejects(check, lambda s: np.dot(s[1:], s[:-1]) + sum(s[:-1]), "each input")
    rejects(check, sum, "counts the units")


def test_diamond():
    W, b = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [-1] * 4  # one unit a side
    accepts(check_diamond, lambda: (W, b, [-1] * 4, 1e-6))
    rejects(check_diamond, lambda: (W, b, [1] * 4, -1e-6), "reversed")
    rejects(check_diamond, lambda: (W, b, [-1, -1, -1, 0], 1e-6), "outside")
    rejects(check_diamond, lambda: (W, b, [-1] * 4, 0), "is inside the")
    rejects(check_diamond, lambda: (np.transpose(W), b, b, 1), "(2, 4)")
    rejects(check_diamond, lambda: (W, b), "should return W")


def cut(order=lambda rng, B: rng.permutation(B), again=False, end=None):
    def batches(X, labels, size, rng):
        rows = order(rng, len(X))
        names = order(rng, len(X)) if again else rows
        for i in range(0, end or len(X), size):
            yield X[rows[i : i + size]], labels[names[i : i + size]]

    return batches


def test_batches_may_be_a_generator():
    accepts(check_shuffled_batches, cut())


@pytest.mark.parametrize(
    ("batches", "diagnosis"),
    [
        (cut(again=True), "lost their labels"),
        (cut(end=20), "short last batch"),
        (cut(lambda rng, B: np.arange(B)), "always the same"),
        (cut(lambda rng, B: rng.choice(B, B)), "exactly once"),
        (cut(lambda rng, B: np.r_[rng.permutation(5), 5:B]), "before cutting"),
        (lambda X, labels, size, rng: [X[:5], X[5:]], "list of (X, labels)"),
    ],
)
def test_wrong_batches(batches, diagnosis):
    rejects(check_shuffled_batches, batches, diagnosis)


def descent(update):
    def descend(loss, theta, rate):
        with tf.GradientTape() as tape:
            value = loss()
        for k, gradient in enumerate(tape.gradient(value, theta)):
            theta[k] = update(theta[k], gradient, rate)

    return descend


def test_descend():
    def in_turn(loss, theta, rate):
        for v in theta:
            descent(lambda v, g, r: v.assign_sub(r * g))(loss, [v], rate)

    check = check_descend
    accepts(check, descent(lambda v, g, r: v.assign(v - r * g)))
    rejects(check, descent(lambda v, g, r: v - r * g), "did not change")
    rejects(check, descent(lambda v, g, r: v.assign_add(r * g)), "uphill")
    rejects(check, descent(lambda v, g, r: v.assign_sub(g)), "learning rate")
    rejects(check, in_turn, "all the gradients before")
