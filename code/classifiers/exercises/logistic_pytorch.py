"""The checker for chapter 3's PyTorch exercise."""

import numpy as np
import torch

from classifiers import logistic
from classifiers.activations import sigmoid
from classifiers.arrays import Array, Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect
from classifiers.pytorch.logistic import SigmoidUnit


def _gradient(theta: Array, X: Array, labels: Integers) -> Array:
    """The gradient as one vector. theta is the weights and then the bias."""
    return np.append(*logistic.gradient(theta[:-1], theta[-1], X, labels))


@checker
def check_step(step: Function) -> None:
    """A step of gradient descent on a module, without an optimizer."""

    def parameters_after(
        parameters: Array, X: Array, labels: Integers, rate: float, steps: int
    ) -> Array:
        with torch.random.fork_rng(devices=[]):  # Keep the reader's seed.
            model = SigmoidUnit(X.shape[1])
        theta = torch.tensor(parameters)
        model.linear.load_state_dict(
            {"weight": theta[None, :-1], "bias": theta[-1:]}
        )
        for _ in range(steps):
            inputs = torch.tensor(X, dtype=torch.float32)
            targets = torch.tensor(labels, dtype=torch.float32)
            step(model, inputs, targets, rate)
        return np.append(*(p.detach().numpy() for p in model.parameters()))

    start = np.array([1.0, -2.0, 2.0])
    X, labels = np.array([[3.0, 2], [3, 3], [2, 1]]), np.array([1, 0, 0])
    case = {"parameters": start, "X": X, "labels": labels, "rate": 0.2}
    first = 0.2 * _gradient(start, X, labels)
    y = sigmoid(X @ start[:2] + start[2])
    twice = ((sigmoid(y) - labels) * y * (1 - y)) @ np.c_[X, np.ones(3)] / 3
    expect(
        parameters_after,
        {**case, "steps": 1},
        start - first,
        {
            "The model is unchanged: subtract in place, with -=.": start,
            "It climbs the gradient; step against it.": start + first,
            "It ignores the learning rate.": start - first / 0.2,
            "It sums the losses; take their mean.": start - 3 * first,
            "It leaves the bias unchanged.": start - first * [1, 1, 0],
            "It applies the sigmoid twice.": start - 0.2 * twice,
        },
        otherwise="The parameters are wrong after one step.",
        tolerance=1e-5,
    )
    right = start - first - 0.2 * _gradient(start - first, X, labels)
    expect(
        parameters_after,
        {**case, "steps": 2},
        right,
        {"The first step's gradient is never cleared.": right - first},
        otherwise="The first step is right, but the second is not.",
        tolerance=1e-5,
    )
    for draw in draws(2):
        B, N, steps = draw.count(), draw.count(), draw.choice([1, 2])
        # The logits stay small, where float32 suits every form of the loss.
        start = draw.numbers(N + 1).clip(-1, 1) / N
        X, labels = draw.numbers(B, N).clip(-2, 2), draw.labels(B, 2)
        rate = draw.choice([0.05, 0.3, 1.0, 2.0]) / N
        right = start
        for _ in range(steps):
            right = right - rate * _gradient(right, X, labels)
        case = {"parameters": start, "X": X, "labels": labels, "rate": rate}
        expect(
            parameters_after,
            {**case, "steps": steps},
            right,
            otherwise="The parameters end with the wrong values.",
            tolerance=1e-5,
        )
