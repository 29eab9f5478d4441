"""NumPy, PyTorch and TensorFlow take the same steps, and refuse alike."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from classifiers import training
from classifiers.datasets import spirals
from classifiers.history import Diverged
from classifiers.network import new_network
from classifiers.nonlinearities import ACTIVATIONS
from classifiers.optimizers import SGD, Adam, Momentum, RMSProp
from classifiers.pytorch import training as pytorch
from classifiers.schedules import Scheduled, cosine, step_decay, warm_up
from classifiers.tensorflow import training as tensorflow

X, LABELS = spirals(310, 3, noise=0.05, seed=0)
RULES = {
    "sgd": lambda: SGD(0.1),
    "momentum": lambda: Momentum(0.05, beta=0.8),
    "rmsprop": lambda: RMSProp(0.003, beta=0.95, epsilon=1e-6),
    "adam": lambda: Adam(0.01, beta1=0.85, beta2=0.99, epsilon=1e-6),
}


@pytest.fixture(params=[pytorch, tensorflow], ids=["pytorch", "tensorflow"])
def train(request):
    return request.param.train


def assert_agrees(train, rule, sizes, activation="relu", seed=1, **settings):
    ours, theirs = (new_network(sizes, activation, seed=seed) for _ in "12")
    start = ours.theta.copy()
    expected = training.train(ours, X, LABELS, rule(), seed=seed, **settings)
    history = train(theirs, X, LABELS, rule(), seed=seed, **settings)
    close = {"rtol": 0, "atol": 1e-9}
    np.testing.assert_allclose(
        history.step_losses, expected.step_losses, **close
    )
    np.testing.assert_allclose(theirs.theta, ours.theta, **close)
    assert list(history.columns) == list(expected.columns)
    for name in expected.columns:
        np.testing.assert_allclose(history[name], expected[name], **close)
    assert np.abs(theirs.theta - start).max() > 0.01
    return history


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("rule", RULES)
def test_200_steps_with_a_square_layer_and_a_short_batch(
    train, rule, activation
):
    history = assert_agrees(
        train, RULES[rule], [2, 8, 8, 3], activation, epochs=20, batch_size=32
    )
    assert len(history.step_losses) == 200


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    "schedule", [step_decay(15, 0.5), warm_up(7, cosine(40))]
)
def test_schedules(train, rule, schedule):
    def scheduled():
        return Scheduled(RULES[rule](), schedule)

    assert_agrees(train, scheduled, [2, 8, 8, 3], epochs=5, batch_size=32)


@pytest.mark.parametrize("strength", [0.1, 0.003])
def test_weight_decay_and_watched_data(train, strength):
    watch = {"validation": spirals(60, 3, noise=0.05, seed=1)}
    assert_agrees(
        train, Adam, [2, 5, 3], epochs=30, weight_decay=strength, watch=watch
    )


def test_full_batches_across_several_compiled_calls(train, monkeypatch):
    monkeypatch.setattr(tensorflow, "ROWS_PER_CALL", 4 * len(X))

    def scheduled():
        return Scheduled(Adam(0.1), cosine(10))

    assert_agrees(train, scheduled, [2, 3], epochs=9)


def test_runs_in_two_threads_do_not_mix(train):
    def run(seed):
        assert_agrees(train, RULES["sgd"], [2, 3], seed=seed, epochs=300)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, range(4)))


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "convert",
    [
        np.float64,
        np.int64,
        np.uint8,
        np.asfortranarray,
        lambda X: np.float32(X)[:, ::-1],
        lambda X: read_only(np.float32(X)),
        np.ndarray.tolist,
    ],
)
def test_any_features_train_float32_weights(train, convert):
    features = convert(np.round(4 * X + 6))
    ours, theirs = (new_network([2, 3], dtype=np.float32) for _ in "12")
    training.train(ours, features, LABELS, SGD(0.01), epochs=1)
    theta = theirs.theta
    train(theirs, features, read_only(LABELS), SGD(0.01), epochs=1)
    assert theirs.theta is theta and theta.dtype == np.float32
    np.testing.assert_allclose(theta, ours.theta, atol=1e-5)


@pytest.mark.parametrize("logit", [20, 40, 1000])
@pytest.mark.parametrize("right", [True, False])
def test_a_confident_model_has_a_finite_loss(train, logit, right):
    network = new_network([2, 3], dtype=np.float32)
    network.theta[:] = [logit, 0, 0, logit, 0, 0, 0, 0, 0]
    labels = [0, 1] if right else [1, 0]
    history = train(network, np.eye(2), labels, SGD(0.1), epochs=1)
    assert history["loss"][0] == pytest.approx(0 if right else logit, abs=1e-6)
    assert np.isfinite(network.theta).all()


@pytest.mark.parametrize("watch", [None, {"training": (X, LABELS)}])
def test_divergence_is_reported(train, watch):
    network = new_network([2, 8, 8, 3])
    settings = {"epochs": 3, "batch_size": 32, "watch": watch}
    with pytest.raises(Diverged, match="Lower the learning rate"):
        train(network, X * 1e100, LABELS, SGD(1e100), **settings)


def test_divergence_in_the_last_step_is_reported(train):
    network = new_network([2, 3], dtype=np.float32)
    with pytest.raises(Diverged, match="last step"):
        train(network, X * 1e20, LABELS, SGD(1e30), epochs=1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"labels": LABELS + 1}, "label 3 "),
        ({"labels": LABELS - 1}, "label -1 "),
        ({"labels": np.array(["a", "b", "c"])[LABELS]}, "label '"),
        ({"labels": LABELS[:, None]}, r"\(310,\).*\(310, 1\)"),
        ({"labels": 0 * LABELS}, "at least two classes"),
        ({"X": X[:, :1]}, "1 columns"),
        ({"X": X * [1, np.nan]}, r"X\[0, 1\] is nan"),
        ({"X": X[:0], "labels": LABELS[:0]}, "empty"),
        ({"optimizer": SGD(0)}, "rate must be a positive"),
        ({"optimizer": Adam(beta2=1)}, "beta2"),
        ({"optimizer": "adam"}, "not str"),
        ({"epochs": 0}, "epochs"),
        ({"batch_size": 0}, "batch_size"),
        ({"weight_decay": -1}, "weight_decay"),
        ({"network": replace(new_network([2, 3]), activation=abs)}, "abs"),
    ],
)
def test_bad_input_is_named(train, change, message):
    good = {"X": X, "labels": LABELS, "optimizer": SGD(0.1), "epochs": 1}
    with pytest.raises(ValueError, match=message):
        train(**{"network": new_network([2, 3])} | good | change)
