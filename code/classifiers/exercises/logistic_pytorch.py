"""The checker for chapter 3's PyTorch exercise."""

import numpy as np
import torch

from classifiers import logistic
from classifiers.activations import sigmoid
from classifiers.arrays import Array
from classifiers.exercises.checking import Function, checker, expect
from classifiers.pytorch.logistic import SigmoidUnit

START = np.array([1.0, -2.0, 2.0])  # w_1, w_2 and b
X, LABELS = np.array([[3.0, 2.0], [3.0, 3.0], [2.0, 1.0]]), np.array([1, 0, 0])


def gradient(theta: Array) -> Array:
    """The gradient on the chapter's three examples, as one vector."""
    return np.append(*logistic.gradient(theta[:2], theta[2], X, LABELS))


@checker
def check_step(step: Function) -> None:
    """A step of gradient descent on a module, without an optimizer."""

    def parameters_after(steps: int, rate: float) -> Array:
        with torch.random.fork_rng(devices=[]):  # Keep the reader's seed.
            model = SigmoidUnit(2)
        theta = torch.tensor(START)
        model.linear.load_state_dict(
            {"weight": theta[None, :2], "bias": theta[2:]}
        )
        for _ in range(steps):
            inputs = torch.tensor(X, dtype=torch.float32)
            targets = torch.tensor(LABELS, dtype=torch.float32)
            step(model, inputs, targets, rate)
        return np.append(*(p.detach().numpy() for p in model.parameters()))

    first = 0.2 * gradient(START)
    y = sigmoid(X @ START[:2] + START[2])
    twice = ((sigmoid(y) - LABELS) * y * (1 - y)) @ np.c_[X, np.ones(3)] / 3
    expect(
        parameters_after,
        {"steps": 1, "rate": 0.2},
        START - first,
        {
            "The model is unchanged: subtract in place, with -=.": START,
            "It climbs the gradient; step against it.": START + first,
            "It ignores the learning rate.": START - gradient(START),
            "It sums the losses; take their mean.": START - 3 * first,
            "It leaves the bias unchanged.": START - first * [1, 1, 0],
            "It applies the sigmoid twice.": START - 0.2 * twice,
        },
        otherwise="The parameters are wrong after one step.",
        tolerance=1e-5,
    )
    right = START - first - 0.2 * gradient(START - first)
    expect(
        parameters_after,
        {"steps": 2, "rate": 0.2},
        right,
        {"The first step's gradient is never cleared.": right - first},
        otherwise="The first step is right, but the second is not.",
        tolerance=1e-5,
    )
