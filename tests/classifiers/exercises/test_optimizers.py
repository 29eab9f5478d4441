import numpy as np
import pytest
import torch

from chapter_exercises import accepts, rejects
from classifiers.exercises.optimizers import (
    check_adagrad,
    check_clip,
    check_largest_curvature,
)


def test_adagrad_by_torch():
    def adagrad(theta, gradient, total, rate):
        parameter = torch.tensor(theta)
        optimizer = torch.optim.Adagrad([parameter], lr=rate, eps=1e-8)
        optimizer.state[parameter]["sum"] += torch.tensor(total)
        parameter.grad = torch.tensor(gradient)
        optimizer.step()
        return parameter.numpy(), optimizer.state[parameter]["sum"].numpy()

    accepts(check_adagrad, adagrad)


@pytest.mark.parametrize(
    ("size", "diagnosis"),
    [
        (lambda old, new: old**0.5 + 1e-8, "before using it"),
        (lambda old, new: new + 1e-8, "square root"),
        (lambda old, new: -(new**0.5) - 1e-8, "uphill"),
        (lambda old, new: new**0.5, "must not move"),
        (lambda old, new: (new + 1e-8) ** 0.5, "after taking the root"),
    ],
)
def test_wrong_adagrads(size, diagnosis):
    def adagrad(theta, g, total, rate):
        return theta - rate * g / size(total, total + g**2), total + g**2

    rejects(check_adagrad, adagrad, diagnosis)


def test_clip_without_a_branch():
    accepts(check_clip, lambda g, top: g * top / max(top, (g @ g) ** 0.5))


@pytest.mark.parametrize(
    ("clip", "diagnosis"),
    [
        (lambda g, top: np.clip(g, -top, top), "turns the gradient"),
        (lambda g, top: g / np.linalg.norm(g), "not 1"),
        (lambda g, top: g * top / abs(g).max(), "largest entry"),
        (lambda g, top: g * top / np.linalg.norm(g), "within the limit"),
        (lambda g, top: g / (n := np.linalg.norm(g)) * min(n, top), "zero"),
    ],
)
def test_wrong_clips(clip, diagnosis):
    rejects(check_clip, clip, diagnosis)


def from_matrix(pick, base=lambda gradient, theta: gradient(theta)):
    def largest_curvature(gradient, theta):
        rows = [gradient(theta + 1e-6 * e) for e in np.eye(len(theta))]
        return pick((np.array(rows) - base(gradient, theta)) / 1e-6)

    return largest_curvature


def test_largest_curvature():
    check, largest = check_largest_curvature, lambda C: np.linalg.norm(C, 2)
    accepts(check, from_matrix(largest))
    rejects(check, from_matrix(lambda C: C.diagonal().max()), "an axis")
    rejects(check, from_matrix(lambda C: np.linalg.norm(C, -2)), "smallest")
    rejects(check, from_matrix(largest, lambda g, t: 0), "change in the")
