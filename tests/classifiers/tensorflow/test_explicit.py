"""Chapter 5's listings, against the general network in NumPy."""

import numpy as np
import pytest

from classifiers.datasets import spirals
from classifiers.initialization import he
from classifiers.network import logits, new_network
from classifiers.optimizers import Adam
from classifiers.tensorflow import explicit
from classifiers.tensorflow.static_graph import train_in_session
from classifiers.training import train

# isort: split
import tensorflow as tf

X, LABELS = spirals(50, 3, noise=0.05, seed=0)
SIZES = [2, 6, 6, 3]


def unit_normal(n_in, n_out, rng):
    return rng.normal(size=(n_out, n_in))


@pytest.mark.parametrize("sizes", [[2, 3], SIZES])
@pytest.mark.parametrize("draw", [he, unit_normal])
def test_the_same_seed_gives_the_general_network(sizes, draw):
    network = new_network(sizes, seed=3, initializer=draw)
    Z = explicit.forward(*explicit.new_parameters(sizes, 3, draw is he), X)
    np.testing.assert_allclose(Z, logits(network, X), atol=1e-5)


@pytest.mark.parametrize("wrap", [lambda step: step, tf.function])
@pytest.mark.parametrize("batch_size", [None, 16])
def test_eager_and_traced_steps_are_the_general_ones(wrap, batch_size):
    network = new_network(SIZES, seed=3, initializer=unit_normal)
    run = {"epochs": 4, "batch_size": batch_size, "seed": 5}
    expected = train(network, X, LABELS, Adam(0.01), **run)
    theta = explicit.new_parameters(SIZES, seed=3)
    step = wrap(explicit.make_step(*theta, rate=0.01))
    history = explicit.train(step, X, LABELS, **run)
    # Keras's Adam has another epsilon, and these weights are float32.
    np.testing.assert_allclose(history["loss"], expected["loss"], atol=1e-4)
    Z = explicit.forward(*theta, X)
    np.testing.assert_allclose(Z, logits(network, X), atol=2e-3)


def test_the_session_takes_the_general_steps():
    network = new_network(SIZES, seed=3, initializer=unit_normal)
    watch = {"all": (X, LABELS)}
    expected = train(network, X, LABELS, Adam(0.05), epochs=10, watch=watch)
    history = train_in_session(SIZES, X, LABELS, 0.05, epochs=10, seed=3)
    np.testing.assert_allclose(history["loss"], expected["loss"], atol=1e-4)
    np.testing.assert_allclose(
        history["accuracy"][1:], expected["all_accuracy"][:-1], atol=1e-6
    )
    assert tf.executing_eagerly()


@pytest.mark.parametrize("logit", [20.0, 1000.0])
def test_a_confident_model_has_a_finite_loss(logit):
    Z = tf.constant([[logit, 0, 0]])
    assert np.allclose(explicit.score(Z, np.array([0])), (0, 1), atol=1e-6)
    assert np.allclose(explicit.score(Z, np.array([1])), (logit, 0))


def test_a_column_of_labels_does_not_broadcast():
    with pytest.raises(ValueError, match="shape"):
        explicit.score(tf.eye(2), np.array([[0], [1]]))


def eagerly(sizes, X, labels, rate, epochs, seed):
    step = explicit.make_step(*explicit.new_parameters(sizes, seed), rate)
    return explicit.train(step, X, labels, epochs)


@pytest.mark.parametrize("run", [eagerly, train_in_session])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": LABELS - 1}, "label -1"),
        ({"labels": LABELS + 1}, "label (value of )?3"),
        ({"labels": LABELS[:, None]}, r"\(50, 1\)"),
        ({"X": X * np.nan}, "nan"),
        ({"sizes": [2, 0, 3]}, "size.*not 0"),
        ({"rate": -1}, "rate.*-1"),
        ({"epochs": 0}, "epochs"),
    ],
)
def test_bad_input_is_named(run, change, message):
    good = {"sizes": SIZES, "X": X, "labels": LABELS, "rate": 1, "epochs": 1}
    errors = ValueError, tf.errors.InvalidArgumentError
    with pytest.raises(errors, match=message):
        run(**good | change, seed=0)
