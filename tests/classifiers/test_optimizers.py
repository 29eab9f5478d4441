import numpy as np
import pytest
import torch
from torch import optim
from torch.optim import lr_scheduler

from classifiers.optimizers import (
    SGD,
    Adam,
    AdamW,
    Momentum,
    Nesterov,
    RMSProp,
    check_optimizer,
)
from classifiers.schedules import Scheduled, cosine, step_decay, warm_up

PEERS = {
    SGD: optim.SGD,
    Momentum: lambda p, rate: optim.SGD(p, rate, momentum=0.9),
    Nesterov: lambda p, rate: optim.SGD(p, rate, momentum=0.9, nesterov=True),
    RMSProp: optim.RMSprop,
    Adam: optim.Adam,
    AdamW: optim.AdamW,
}
SCHEDULES = [
    (None, None),
    (step_decay(7, 0.5), lambda o: lr_scheduler.StepLR(o, 7, 0.5)),
    (cosine(30), lambda o: lr_scheduler.CosineAnnealingLR(o, 30)),
    (warm_up(10), lambda o: lr_scheduler.LinearLR(o, 0.1, 1, 9)),
]


@pytest.mark.parametrize("kind", PEERS)
@pytest.mark.parametrize(("schedule", "scheduler"), SCHEDULES)
def test_steps_match_torch(kind, schedule, scheduler):
    rng = np.random.default_rng(0)
    theta = rng.normal(size=4)
    tensor = torch.tensor(theta)
    ours, peer = kind(0.1), PEERS[kind]([tensor], 0.1)
    if schedule:
        ours, scheduler = Scheduled(ours, schedule), scheduler(peer)
    for _ in range(30):
        # Gradients as small as epsilon show where it is added.
        gradient = rng.normal(size=4) * [100, 1, 1e-8, 0]
        tensor.grad = torch.tensor(gradient)
        ours.step(theta, gradient)
        peer.step()
        if schedule:
            scheduler.step()
        np.testing.assert_allclose(theta, tensor, rtol=1e-11)


@pytest.mark.parametrize("seed", range(5))
def test_nesterov_visits_the_look_ahead_points(seed):
    rng = np.random.default_rng(seed)
    rate, beta = rng.uniform(0.01, 0.2), rng.uniform(0, 0.95)
    theta, velocity = rng.normal(size=3), np.zeros(3)
    ahead, optimizer = theta.copy(), Nesterov(rate, beta)
    for _ in range(30):
        velocity = beta * velocity + np.sin(theta - rate * beta * velocity)
        theta -= rate * velocity
        optimizer.step(ahead, np.sin(ahead))
        expected = theta - rate * beta * velocity
        np.testing.assert_allclose(ahead, expected, atol=1e-12)


def test_adamw_decays_geometrically_without_a_gradient():
    theta, optimizer = np.array([2.0, -1.0]), AdamW(0.1, weight_decay=0.5)
    for _ in range(10):
        optimizer.step(theta, np.zeros(2))
    np.testing.assert_allclose(theta, 0.95**10 * np.array([2, -1]))


@pytest.mark.parametrize("decay", [-0.1, np.nan, np.inf])
def test_adamw_refuses_a_bad_weight_decay(decay):
    with pytest.raises(ValueError, match="weight_decay"):
        check_optimizer(AdamW(weight_decay=decay))


def test_a_schedule_starts_when_the_warm_up_ends():
    schedule = warm_up(4, then=cosine(10))
    factors = [schedule(t) for t in (0, 3, 4, 9, 14, 99)]
    assert factors == pytest.approx([0.25, 1, 1, 0.5, 0, 0])


@pytest.mark.parametrize("kind", [Momentum, Nesterov, RMSProp, Adam, AdamW])
def test_a_schedule_leaves_the_given_optimizer_alone(kind):
    given, twin = kind(0.1), kind(0.1)
    ours, expected = np.ones(2), np.ones(2)
    for gradient in np.array([[1.0, -2], [3, 1]]):
        given.step(ours, gradient)
        twin.step(expected, gradient)
        Scheduled(given, cosine(5)).step(np.ones(2), 7 * gradient)
    np.testing.assert_array_equal(ours, expected)


def test_an_optimizer_with_slots():
    class Slotted:
        __slots__ = ("beta", "rate")  # beta is never set.

        def __init__(self, rate):
            self.rate = rate

        step = SGD.step

    class Derived(Slotted):
        pass

    for kind in (Slotted, Derived):
        theta = np.ones(1)
        Scheduled(kind(0.5), warm_up(2)).step(theta, np.ones(1))
        assert theta == 0.75
        with pytest.raises(ValueError, match="rate must"):
            check_optimizer(kind(-1))
