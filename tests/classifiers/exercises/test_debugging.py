import numpy as np
import pytest
import torch
from scipy.stats import entropy

from chapter_exercises import accepts, rejects
from classifiers.exercises.debugging import (
    check_constant_loss,
    check_seen_before,
)
from classifiers.exercises.debugging_pytorch import check_train_step


def test_constant_loss_is_the_entropy():
    accepts(check_constant_loss, lambda labels: entropy(np.bincount(labels)))


@pytest.mark.parametrize(
    ("formula", "diagnosis"),
    [
        (lambda p: np.log(len(p)), "only for equal classes"),
        (lambda p: -entropy(p), "sign is wrong"),
        (lambda p: entropy(p, base=2), "natural logarithm"),
        (lambda p: -np.log(p).mean(), "by its proportion"),
        (lambda p: -(p * np.log(p)).sum(), "no examples"),
    ],
)
def test_wrong_constant_losses(formula, diagnosis):
    def constant_loss(labels):
        return formula(np.bincount(labels) / len(labels))

    rejects(check_constant_loss, constant_loss, diagnosis)


def test_seen_before_by_broadcasting():
    accepts(check_seen_before, lambda X, H: (H[:, None] == X).all(2).any(1))


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (lambda X, H: [row in X for row in H], "One equal entry"),
        (lambda X, H: np.isin(H, X).all(1), "not whole rows"),
        (lambda X, H: (H[:, None] == X).any(1).all(1), "in one row"),
        (lambda X, H: np.isin(H.prod(1), X.prod(1)), "order of the entries"),
        (lambda X, H: (H[:, None] == X).all(2).any(0), "not of X"),
    ],
)
def test_wrong_searches(function, diagnosis):
    rejects(check_seen_before, function, diagnosis)


def stepping(train=True, squash=False, clear="last", result=torch.Tensor.item):
    def train_step(model, optimizer, X, labels):
        model.train(train)
        Z = model(X).softmax(1) if squash else model(X)
        loss = torch.nn.functional.nll_loss(Z.log_softmax(1), labels)
        loss.backward()
        if clear == "between":
            model.zero_grad()
        optimizer.step()
        if clear == "last":
            model.zero_grad()
        return result(loss)

    return train_step


def test_the_gradient_may_be_cleared_after_the_step():
    accepts(check_train_step, stepping())


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (stepping(train=False), "dropout would be off"),
        (stepping(squash=True), "cross_entropy expect"),
        (stepping(clear="never"), "second reuses"),
        (stepping(clear="between"), "do not move"),
        (stepping(result=lambda loss: loss), "Python float"),
    ],
)
def test_wrong_steps(function, diagnosis):
    rejects(check_train_step, function, diagnosis)
