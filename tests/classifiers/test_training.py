import warnings

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from classifiers.batches import minibatches
from classifiers.datasets import spirals
from classifiers.history import Diverged, History
from classifiers.losses import cross_entropy
from classifiers.network import logits, new_network, predict
from classifiers.optimizers import SGD, Adam
from classifiers.training import train, train_epoch

X, LABELS = spirals(50, 3, 0.02, seed=0)


def test_full_batch_descent_matches_scikit_learn():
    peer = MLPClassifier(
        (5,), solver="sgd", momentum=0, alpha=0, learning_rate_init=0.5
    ).set_params(random_state=0)
    with warnings.catch_warnings(action="ignore"):
        peer.partial_fit(X, LABELS, classes=[0, 1, 2])
        network = new_network([2, 5, 3])
        for v, (W, b) in enumerate(network.layers):
            W[:], b[:] = peer.coefs_[v].T, peer.intercepts_[v]
        for _ in range(20):
            peer.partial_fit(X, LABELS)
    history = train(network, X, LABELS, SGD(0.5), epochs=20)
    np.testing.assert_allclose(history["loss"], peer.loss_curve_[1:])
    np.testing.assert_allclose(network.layers[0][0], peer.coefs_[0].T)


@pytest.mark.parametrize("size", [1, 7, 25, 49, 50, 64])
def test_an_epoch_visits_each_row_once(size):
    rng = np.random.default_rng(0)
    first, second = minibatches(50, size, rng), minibatches(50, size, rng)
    assert sorted(np.concatenate(first)) == [*range(50)]
    assert all(len(batch) == size for batch in first[:-1])
    reshuffled = (np.concatenate(first) != np.concatenate(second)).any()
    assert reshuffled == (size < 50)


def test_a_short_batch_counts_for_less_in_the_epoch_loss():
    network = new_network([2, 4, 3])
    history = train(
        *(network, X, LABELS, SGD(1e-30)),
        epochs=1,
        batch_size=16,
        watch={"training": (X, LABELS)},
    )
    whole = cross_entropy(logits(network, X), LABELS)
    assert len(history.step_losses) == 4
    assert history["loss"] == pytest.approx([whole])
    assert history["training_loss"] == pytest.approx([whole])
    assert history["training_accuracy"] == np.mean(
        predict(network, X) == LABELS
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32, int, np.uint8])
def test_any_features_train_float32_weights(dtype):
    network = new_network([1, 2], dtype=np.float32)
    line = np.array([[1], [2], [4], [5]], dtype)
    train(network, line, [0, 0, 1, 1], Adam(0.1), epochs=200)
    assert list(predict(network, line)) == [0, 0, 1, 1]
    assert logits(network, line).dtype == np.float32


@pytest.mark.parametrize("epochs", [1, 9])
def test_divergence_is_reported(epochs):
    network = new_network([2, 8, 3], dtype=np.float32)
    with pytest.raises(Diverged, match="learning rate"):
        train(network, 1e6 * X, LABELS, SGD(1e38), epochs=epochs)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"optimizer": SGD(0)}, "rate .* not 0"),
        ({"optimizer": Adam(beta2=1)}, "beta2 .* not 1"),
        ({"epochs": 0}, "epochs .* not 0"),
        ({"batch_size": 0}, "batch_size .* not 0"),
        ({"dropout": 1}, "dropout .* not 1"),
        ({"weight_decay": -1}, "weight_decay .* not -1"),
        ({"class_weights": [1, 2]}, r"not \(2,\)"),
        ({"patience": 3}, "validation"),
        ({"labels": LABELS + 1}, "label 3 "),
        ({"labels": 0 * LABELS}, "every label is 0"),
        ({"X": X[:, :1]}, "1 columns"),
    ],
)
def test_bad_input_leaves_the_network_alone(change, message):
    network = new_network([2, 3])
    given = {"X": X, "labels": LABELS, "optimizer": SGD(1), "epochs": 1}
    with pytest.raises(ValueError, match=message):
        train(network, **given | change)
    assert np.array_equal(network.theta, new_network([2, 3]).theta)


def test_a_log_keeps_its_first_and_last_rows():
    history = History()
    for epoch in range(1, 26):
        history.record(epoch, loss=1 / epoch)
    assert history.log(every=10).split() == [
        *("epoch", "loss", "1", "1.0000", "10", "0.1000"),
        *("20", "0.0500", "25", "0.0400"),
    ]


def test_sample_weights_combine_with_class_weights_like_copies():
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(12, 2)), np.arange(12) % 2
    copies = rng.integers(4, size=12)
    weighted, repeated = new_network((2, 3, 2)), new_network((2, 3, 2))
    settings = {"epochs": 5, "class_weights": [1, 3], "weight_decay": 0.1}
    train(weighted, X, labels, SGD(0.1), sample_weights=copies, **settings)
    rows = np.arange(12).repeat(copies)
    train(repeated, X[rows], labels[rows], SGD(0.1), **settings)
    np.testing.assert_allclose(weighted.theta, repeated.theta)


@pytest.mark.parametrize("order", ["C", "F"])
def test_a_full_batch_takes_the_same_steps_as_its_row_numbers(order):
    features = np.array(X, order=order)
    ours, by_rows = new_network([2, 5, 3]), new_network([2, 5, 3])
    history = train(ours, features, LABELS, Adam(), epochs=5)
    batches = [np.arange(len(X))] * 5
    losses = train_epoch(by_rows, Adam(), X, LABELS, batches)
    np.testing.assert_allclose(history.step_losses, losses, rtol=1e-12)
    np.testing.assert_allclose(ours.theta, by_rows.theta, atol=1e-12)
    np.testing.assert_array_equal(features, X)
