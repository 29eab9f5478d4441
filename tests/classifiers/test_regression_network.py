import numpy as np
import pytest
import torch

from classifiers.gradient_check import check_gradient
from classifiers.network import logits, new_network
from classifiers.optimizers import Adam
from classifiers.regression_network import (
    new_regressor,
    squared_loss_and_gradient,
)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    network = new_regressor(3, (5, 4))
    network.theta[:] = rng.normal(size=network.theta.size)
    X, labels = rng.normal(size=(7, 3)), rng.normal(size=7)
    errors = check_gradient(network, X, labels, squared_loss_and_gradient)
    assert max(errors.values()) < 1e-7


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("hidden", [(6,), (5, 3, 4)])
def test_the_loss_and_its_gradient_match_torch(seed, hidden):
    rng = np.random.default_rng(seed)
    network = new_regressor(3, hidden, seed)
    network.theta += rng.normal(size=network.theta.size)
    X, labels = rng.normal(size=(20, 3)), rng.normal(size=20)

    H, leaves = torch.tensor(X), []
    for layer in network.layers:
        leaves += [torch.tensor(p, requires_grad=True) for p in layer]
        Y = torch.nn.functional.linear(H, *leaves[-2:])
        H = torch.relu(Y)
    expected = torch.nn.MSELoss()(Y[:, 0], torch.tensor(labels)) / 2
    expected.backward()

    loss, gradient = squared_loss_and_gradient(network, X, labels)
    assert loss == pytest.approx(expected.item(), rel=1e-12)
    assert gradient[: 3 * hidden[0]].any()  # It reaches the first layer.
    assert gradient == pytest.approx(
        torch.cat([p.grad.ravel() for p in leaves]).numpy(), abs=1e-10
    )


def test_it_starts_at_zero_and_learns_a_parabola():
    X = np.linspace(-1, 1, 30)[:, None]
    labels = X[:, 0] ** 2
    network, optimizer = new_regressor(1, (16,)), Adam(0.02)
    first, _ = squared_loss_and_gradient(network, X, labels)
    assert first == pytest.approx(np.mean(labels**2) / 2)
    for _ in range(500):
        _, gradient = squared_loss_and_gradient(network, X, labels)
        optimizer.step(network.theta, gradient)
    assert logits(network, X)[:, 0] == pytest.approx(labels, abs=0.1)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="hidden layers"):
        new_regressor(3, ())
    with pytest.raises(ValueError, match="width"):
        new_regressor(3, (1,))
    with pytest.raises(ValueError, match="list of widths"):
        new_regressor(3, 32)
    column = np.ones((4, 1))
    with pytest.raises(ValueError, match="1 output, not 2"):
        squared_loss_and_gradient(new_network((1, 2)), column, np.ones(4))
    with pytest.raises(ValueError, match=r"shape \(4,\)"):
        squared_loss_and_gradient(new_regressor(1, (2,)), column, column)
