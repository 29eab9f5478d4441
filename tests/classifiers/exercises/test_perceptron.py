import numpy as np
import pytest
from scipy.optimize import approx_fprime

from chapter_exercises import accepts, rejects
from classifiers.exercises.perceptron import (
    check_hinge_step,
    check_margin,
    check_pocket,
    check_update,
)


def rule(wrong=lambda z, s: s * z <= 0, step=1, bias_step=1, bias=1):
    def update(w, b, x, sign):
        if wrong(w @ x + bias * b, sign):
            w += step * sign * x
            b += bias_step * sign
        return [list(w), b]

    return update


def test_update_may_work_in_place_and_return_lists():
    accepts(check_update, rule())


@pytest.mark.parametrize(
    ("update", "diagnosis"),
    [
        (rule(bias_step=0), "forgets to update the bias"),
        (rule(step=-1, bias_step=-1), "wrong way"),
        (rule(step=2, bias_step=2), "twice as far"),
        (rule(bias=0), "bias out of the weighted sum"),
        (rule(lambda z, s: True), "after a right answer"),
        (rule(lambda z, s: s * z < 0), "exactly 0"),
        (lambda w, b, x, sign: w + sign * x, "should return 2 values"),
    ],
)
def test_wrong_updates(update, diagnosis):
    rejects(check_update, update, diagnosis)


def test_margin_by_augmented_vectors():
    def margin(w, b, X, signs):
        u = np.append(w, b) / np.linalg.norm([*w, b])
        return min(s * (u @ [*x, 1]) for x, s in zip(X, signs, strict=True))

    accepts(check_margin, margin)


@pytest.mark.parametrize(
    ("formula", "diagnosis"),
    [
        (lambda z, s, w: min(s * z), "does not divide"),
        (lambda z, s, w: min(s * z) / np.linalg.norm(w), "out of the length"),
        (lambda z, s, w: min(abs(z)) / 7, "must make it negative"),
        (lambda z, s, w: min(z) / 7, "multiply by the signs"),
        (lambda z, s, w: s * z / 7, "shape (4,)"),
    ],
)
def test_wrong_margins(formula, diagnosis):
    rejects(
        check_margin, lambda w, b, X, s: formula(X @ w + b, s, w), diagnosis
    )


def pick(choose):
    def pocket(updates, X, signs):
        right = [sum(signs * (X @ w + b) > 0) for _, w, b in updates]
        return updates[choose(np.array(right))][1:]

    return pocket


def test_pocket():
    accepts(check_pocket, pick(np.argmax))
    rejects(check_pocket, pick(np.argmin), "least accurate")
    rejects(check_pocket, pick(lambda right: -1), "the last parameters")
    rejects(check_pocket, pick(lambda r: -1 - r[::-1].argmax()), "the earlier")


def test_hinge_step_by_finite_differences():
    def hinge_step(theta, x, sign, rate):
        gradient = approx_fprime(
            theta, lambda theta: max(0, 1 - sign * theta @ x), 1e-5
        )
        return theta - rate * gradient

    accepts(check_hinge_step, hinge_step)


@pytest.mark.parametrize(
    ("size", "diagnosis"),
    [
        (lambda sz, rate: rate * (sz <= 0), "only after a mistake"),
        (lambda sz, rate: -rate * (sz < 1), "wrong way"),
        (lambda sz, rate: sz < 1, "learning rate"),
        (lambda sz, rate: rate * max(0, 1 - sz), "by the loss"),
        (lambda sz, rate: rate, "gradient is zero"),
        (lambda sz, rate: 0.1 * (sz < 1), "the answer is"),
        (lambda sz, rate: rate * (sz < 1.4), "the answer is"),
    ],
)
def test_wrong_hinge_steps(size, diagnosis):
    def hinge_step(theta, x, sign, rate):
        return theta + size(sign * theta @ x, rate) * sign * x

    rejects(check_hinge_step, hinge_step, diagnosis)
