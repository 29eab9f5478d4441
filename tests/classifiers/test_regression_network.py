import numpy as np
import pytest

from classifiers.gradient_check import check_gradient
from classifiers.network import logits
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
    column = np.ones((4, 1))
    with pytest.raises(ValueError, match=r"shape \(4,\)"):
        squared_loss_and_gradient(new_regressor(1, (2,)), column, column)
