import numpy as np
import pytest
import torch
from scipy import special
from torch.nn import functional

from classifiers.activations import log_softmax, sigmoid, softmax
from classifiers.losses import (
    binary_cross_entropy,
    cross_entropy,
    cross_entropy_gradient,
)


@pytest.fixture(params=[1, 40, 1000])
def Z(request):
    return np.random.default_rng(0).normal(0, request.param, (6, 6))


def test_activations_match_scipy(Z):
    np.testing.assert_allclose(sigmoid(Z), special.expit(Z), atol=1e-300)
    np.testing.assert_allclose(softmax(Z), special.softmax(Z, axis=1))
    np.testing.assert_allclose(log_softmax(Z), special.log_softmax(Z, axis=1))


def test_losses_match_torch(Z):
    labels = np.array([0, 5, 2, 2, 1, 3])
    tensor = torch.tensor(Z, requires_grad=True)
    loss = functional.cross_entropy(tensor, torch.tensor(labels))
    loss.backward()
    assert cross_entropy(Z, labels) == pytest.approx(loss.item())
    np.testing.assert_allclose(
        cross_entropy_gradient(Z, labels), tensor.grad, atol=1e-12
    )
    binary = functional.binary_cross_entropy_with_logits(
        tensor[0], torch.tensor(labels % 2.0)
    )
    assert binary_cross_entropy(Z[0], labels % 2) == pytest.approx(
        binary.item()
    )


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("z", [40, 1000, -1000])
@pytest.mark.parametrize("label", [0, 1])
def test_a_confident_model_has_a_finite_loss(z, label, dtype):
    expected = pytest.approx(0 if (z > 0) == label else abs(z), abs=1e-9)
    Z, labels = np.array([[0, z]], dtype), np.array([label])
    assert binary_cross_entropy(Z[:, 1], labels) == expected
    assert cross_entropy(Z, labels) == expected
    assert np.isfinite(cross_entropy_gradient(Z, labels)).all()


def test_softmax_is_applied_once():
    assert cross_entropy(np.array([[20.0, 0, 0]]), np.array([0])) < 1e-8


@pytest.mark.parametrize("loss", [cross_entropy, cross_entropy_gradient])
@pytest.mark.parametrize("label", [-1, 3])
def test_labels_are_never_wrapped(loss, label):
    with pytest.raises(ValueError, match=f"label {label} "):
        loss(np.zeros((2, 3)), np.array([0, label]))


def test_binary_loss_refuses_signs_and_columns():
    with pytest.raises(ValueError, match="label -1 "):
        binary_cross_entropy(np.zeros(2), np.array([-1, 1]))
    with pytest.raises(ValueError, match=r"\(2, 1\).*\(2,\)"):
        binary_cross_entropy(np.zeros((2, 1)), np.array([0, 1]))
