import numpy as np
import pytest
import torch
from scipy.special import expit, log_expit
from torch.nn.functional import binary_cross_entropy_with_logits as bce

from chapter_exercises import accepts, rejects
from classifiers.exercises.logistic import check_costs, check_unstandardize
from classifiers.exercises.logistic_pytorch import check_step


def test_costs_by_scipy():
    accepts(check_costs, lambda z, s: -log_expit(s * z))


@pytest.mark.parametrize(
    ("costs", "diagnosis"),
    [
        (lambda z, s: np.log(1 + np.exp(-s * z)), "overflows"),
        (lambda z, s: -np.log(expit(s * z)), "underflows"),
        (lambda z, s: -np.log(expit(s * z).clip(1e-12)), "clipped"),
        (lambda z, s: -np.log(abs((s < 0) - expit(z))), "rounded"),
        (lambda z, s: -log_expit(-z) - s * z, "as if they were labels"),
        (lambda z, s: -log_expit(-s * z), "penalizes right"),
        (lambda z, s: log_expit(s * z), "minus the logarithm"),
        (lambda z, s: -log_expit(s * z).mean(), "not their mean"),
    ],
)
def test_wrong_costs(costs, diagnosis):
    rejects(check_costs, costs, diagnosis)


def test_unstandardize_by_probing_the_unit():
    def unstandardize(w, b, mean, spread):
        points = np.eye(len(w) + 1, len(w), k=-1)
        at_origin, *at_axes = (points - mean) / spread @ w + b
        return at_axes - at_origin, at_origin

    accepts(check_unstandardize, unstandardize)


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (lambda w, b, m, s: (w / s, b), "make up for the mean"),
        (lambda w, b, m, s: (w / s, b + w / s @ m), "wrong sign"),
        (lambda w, b, m, s: (w / s, b - w @ m), "new weights"),
        (lambda w, b, m, s: (w / s, b - w * m / s), "one number"),
        (lambda w, b, m, s: (w * s, b - w * s @ m), "divide by it"),
    ],
)
def test_wrong_unstandardizing(function, diagnosis):
    rejects(check_unstandardize, function, diagnosis)


def stepper(loss=bce, clear=True, factor=1, count=2):
    def step(model, inputs, targets, rate):
        loss(model(inputs), targets).backward()
        for parameter in list(model.parameters())[:count]:
            parameter.data.sub_(parameter.grad, alpha=factor * rate)
            if clear:
                parameter.grad = None

    return step


def test_step_may_clear_the_gradient_afterward():
    accepts(check_step, stepper())


@pytest.mark.parametrize(
    ("step", "diagnosis"),
    [
        (stepper(clear=False), "never cleared"),
        (stepper(factor=0), "model is unchanged"),
        (stepper(factor=-1), "climbs"),
        (stepper(count=1), "bias unchanged"),
        (stepper(lambda z, t: bce(z, t, reduction="sum")), "take their mean"),
        (stepper(lambda z, t: bce(z.sigmoid(), t)), "sigmoid twice"),
    ],
)
def test_wrong_steps(step, diagnosis):
    rejects(check_step, step, diagnosis)


def test_checking_leaves_the_random_state_alone():
    before = torch.get_rng_state()
    accepts(check_step, stepper())
    assert torch.equal(before, torch.get_rng_state())
