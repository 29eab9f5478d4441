"""The checker for chapter 14's PyTorch exercise."""

import numpy as np
import torch

from classifiers.arrays import Array
from classifiers.backpropagation import loss_and_gradient
from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    same,
)
from classifiers.network import new_network
from classifiers.pytorch.network import copy_weights, to_torch

X, LABELS = (
    np.array([[1.0, -2.0], [0.5, 1.0], [-1.0, 0.0]]),
    np.array([2, 0, 1]),
)
RATE = 0.5


@checker
def check_train_step(train_step: Function) -> None:
    """One step of training, on a model that was last used for scoring."""
    network, theirs = new_network((2, 3)), new_network((2, 3))
    with torch.random.fork_rng(devices=[]):  # Keep the reader's seed.
        model = to_torch(network).eval()
    optimizer = torch.optim.SGD(model.parameters(), RATE)
    modes: list[bool] = []
    model.register_forward_pre_hook(lambda m, _: modes.append(m.training))

    def step(X: Array, labels: Array) -> object:
        data = torch.tensor(X), torch.tensor(labels)
        return train_step(model, optimizer, *data)

    for fault in [
        "The first step is wrong. What does cross_entropy expect to be given?",
        "The first step is right, but the second reuses its gradient.",
    ]:
        before = network.theta.copy()
        loss, gradient = loss_and_gradient(network, X, LABELS)
        network.theta -= RATE * gradient
        answer = attempt(step, X=X, labels=LABELS)
        copy_weights(model, theirs)
        if same(theirs.theta, before):
            raise Wrong("The weights do not move. Check the order of calls.")
        if not same(theirs.theta, network.theta):
            raise Wrong(fault)
        if not (isinstance(answer, float) and same(answer, loss)):
            raise Wrong("Return the loss before the step, as a Python float.")
    if not all(modes):
        raise Wrong("The steps are right, but any dropout would be off.")
