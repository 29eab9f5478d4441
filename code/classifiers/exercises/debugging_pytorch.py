"""The checker for chapter 14's PyTorch exercise."""

import numpy as np
import torch

from classifiers.arrays import Array, Integers
from classifiers.backpropagation import loss_and_gradient
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    same,
)
from classifiers.exercises.showing import given, show
from classifiers.losses import cross_entropy
from classifiers.network import Network, new_network, probabilities
from classifiers.pytorch.network import copy_weights, to_torch


@checker
def check_train_step(train_step: Function) -> None:
    """One step of training, on a model that was last used for scoring."""
    X = np.array([[1.0, -2.0], [0.5, 1.0], [-1.0, 0.0]])
    _two_steps(train_step, new_network((2, 3)), X, np.array([2, 0, 1]), 0.5)
    for draw in draws(1):
        B, N, M = draw.count(), draw.count(), draw.count(2)
        sizes = draw.choice([(N, M), (N, draw.count(), M)])
        network = new_network(sizes, "tanh", seed=draw.rng)
        X, labels = draw.numbers(B, N), draw.labels(B, M)
        _two_steps(train_step, network, X, labels, draw.choice([0.01, 0.1, 1]))


def _two_steps(
    train_step: Function,
    network: Network,
    X: Array,
    labels: Integers,
    rate: float,
) -> None:
    """Raise `Wrong` unless two steps of SGD agree with NumPy's."""
    with torch.random.fork_rng(devices=[]):  # Keep the reader's seed.
        model = to_torch(network)
    optimizer = torch.optim.SGD(model.parameters(), rate)
    modes: list[bool] = []
    model[0].register_forward_pre_hook(lambda m, _: modes.append(m.training))

    def step(X: Array, labels: Integers) -> object:
        data = torch.tensor(X), torch.tensor(labels)
        return train_step(model.eval(), optimizer, *data)

    total = np.zeros_like(network.theta)
    for which in ["first", "second"]:
        before = network.theta.copy()
        loss, gradient = loss_and_gradient(network, X, labels)
        softmax_twice = cross_entropy(probabilities(network, X), labels)
        total += gradient
        answer = attempt(step, X=X, labels=labels)
        copy_weights(model, network)
        if not same(network.theta, before - rate * gradient):
            if same(network.theta, before):
                fault = "The weights do not move. Check the order of calls."
            elif same(answer, softmax_twice):
                fault = "What does cross_entropy expect to be given?"
            elif same(network.theta, before - rate * total):
                fault = "The second reuses the first one's gradient."
            elif not np.isfinite(network.theta).all():
                fault = "Some weights are inf or nan. Does it take ln 0?"
            else:
                fault = "It is not the optimizer's step on the mean loss."
            case = given({"X": X, "labels": labels})
            raise Wrong(f"Given {case}, the {which} step is wrong. {fault}")
        if not (isinstance(answer, float) and same(answer, loss)):
            raise Wrong(
                "Return the loss before the step, as a Python float. It "
                f"returned {show(answer)}; the answer is {show(loss)}."
            )
    if not all(modes):
        raise Wrong("The steps are right, but any dropout would be off.")
