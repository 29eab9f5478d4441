"""The NumPy CNN, against PyTorch and finite differences."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits
from torch.nn import functional

from classifiers import cnn as module
from classifiers.cnn import logits, new_cnn, predict, probabilities
from classifiers.cnn_training import loss_and_gradient, train_cnn
from classifiers.datasets import split
from classifiers.gradient_check import check_gradient
from classifiers.history import Diverged
from classifiers.optimizers import SGD, Adam


def small(seed, channels=(2, 3)):
    """A CNN with nonzero biases, and images that are partly blank."""
    rng = np.random.default_rng(seed)
    options = {"k": 3, "padding": seed % 2, "seed": seed, "dtype": float}
    cnn = new_cnn((2, 11, 14), 3, channels, **options)
    cnn.theta += rng.normal(0, 0.1, cnn.theta.size)
    X = rng.normal(size=(4, 2, 11, 14))
    X[..., :6] = 0
    return cnn, X, np.array([0, 1, 2, 1])


@pytest.mark.parametrize("channels", [(), (3,), (2, 3)])
@pytest.mark.parametrize("seed", range(4))
def test_logits_loss_and_gradient_equal_pytorchs(seed, channels):
    cnn, X, labels = small(seed, channels)
    layers = [
        [torch.tensor(a, requires_grad=True) for a in layer]
        for layer in cnn.layers
    ]
    H = torch.tensor(X)
    for layer in layers[:-1]:
        A = functional.conv2d(H, *layer, padding=cnn.padding)
        H = functional.max_pool2d(A.relu(), 2)
    Z = functional.linear(H.flatten(1), *layers[-1])
    expected = functional.cross_entropy(Z, torch.tensor(labels))
    expected.backward()

    loss, gradient = loss_and_gradient(cnn, X, labels)
    assert_allclose(logits(cnn, X), Z.detach(), rtol=0, atol=1e-12)
    assert loss == pytest.approx(expected.item(), abs=1e-12)
    theirs = torch.cat([a.grad.ravel() for layer in layers for a in layer])
    assert_allclose(gradient, theirs, rtol=0, atol=1e-12)


@pytest.mark.parametrize("seed", range(2))
def test_the_gradient_check_passes(seed):
    errors = check_gradient(*small(seed), loss_and_gradient)
    assert len(errors) == 6
    assert max(errors.values()) < 1e-7


def test_first_weights_have_he_variance():
    cnn = new_cnn((1, 28, 28), 10)
    assert cnn.theta.size == 8 * 26 + 16 * 201 + 10 * 257
    assert cnn.layers[1][0].var() == pytest.approx(2 / 200, rel=0.1)
    assert not any(b.any() for _, b in cnn.layers)


def test_predictions_do_not_depend_on_the_chunks(monkeypatch):
    cnn, X, _ = small(0)
    whole = probabilities(cnn, X)
    assert_allclose(whole.sum(axis=1), 1)
    for chunk in (1, 3 * X[0].size):
        monkeypatch.setattr(module, "CHUNK", chunk)
        assert_allclose(probabilities(cnn, X), whole)


def test_it_learns_the_small_digits():
    digits = load_digits()
    train, (X, labels) = split(
        digits.images[:, None] / 16, digits.target, 0.2, 0
    )
    cnn = new_cnn((1, 8, 8), 10, k=3, padding=1)
    history = train_cnn(cnn, *train, Adam(0.01), epochs=6)
    assert history["loss"][-1] < history["loss"][0] / 5
    assert np.mean(predict(cnn, X) == labels) > 0.93
    assert logits(cnn, X).dtype == np.float32


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (((28, 28), 10), r"must be \(C, H, W\)"),
        (((1, 8, 8), 10), "nothing is left .* after layer 2"),
        (((1, 28, 28), 1), "classes must be"),
        (((1, 28, 28), 10, (8, 0)), "channels must be"),
    ],
)
def test_an_impossible_network_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        new_cnn(*arguments)


def test_bad_data_is_named():
    cnn, X, labels = small(0)
    with pytest.raises(ValueError, match=r"\(B, 2, 11, 14\).*not \(4, 308\)"):
        predict(cnn, X.reshape(4, -1))
    with pytest.raises(ValueError, match="must hold real numbers"):
        predict(cnn, X.astype(str))
    with pytest.raises(ValueError, match="label 3 is not a class"):
        train_cnn(cnn, X, labels + 1, Adam(), epochs=1)
    with pytest.raises(Diverged):
        train_cnn(cnn, X * 1e200, labels, SGD(1e200), epochs=3)
    X[2, 0, 0, 0] = np.nan
    with pytest.raises(ValueError, match=r"X\[2\] has a pixel"):
        train_cnn(cnn, X, labels, Adam(), epochs=1)
