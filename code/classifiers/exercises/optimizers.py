"""Checkers for chapter 8."""

import numpy as np

from classifiers.arrays import Array
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect
from classifiers.exercises.showing import show


@checker
def check_adagrad(adagrad: Function) -> None:
    """One step of AdaGrad."""
    theta, g = np.array([1.0, 2.0]), np.array([3.0, -12.0])
    before, total = np.array([16.0, 25.0]), np.array([25.0, 169.0])

    def step(size: Array | float) -> Array:
        return theta - 0.5 * g / size

    right = step(np.sqrt(total))
    expect(
        adagrad,
        {"theta": theta, "gradient": g, "total": before, "rate": 0.5},
        (right, total),
        {
            "Add to the total before using it.": (step(before**0.5), total),
            "It leaves out the square root.": (step(total), total),
            "It steps uphill.": (2 * theta - right, total),
            "It forgets the earlier total.": (step(np.abs(g)), g**2),
            "It returns the old total.": (right, before),
        },
        tolerance=1e-5,
    )
    g = np.array([0.0, 1e-8])  # Only tiny gradients show where epsilon is.
    expect(
        adagrad,
        {"theta": theta, "gradient": g, "total": np.zeros(2), "rate": 0.5},
        (step(g + 1e-8), g**2),
        {
            "It divides 0 by 0. Add epsilon: a parameter that has had no "
            "gradient must not move.": ([np.nan, 1.5], g**2),
            "Add epsilon after taking the root.": (step(1e-4), g**2),
        },
        tolerance=1e-5,
    )
    for draw in draws():
        N, rate = draw.count(), draw.positive()
        theta, g = draw.numbers(N), draw.numbers(N)
        before = draw.numbers(N) ** 2
        total = before + g**2
        expect(
            adagrad,
            {"theta": theta, "gradient": g, "total": before, "rate": rate},
            (theta - rate * g / (np.sqrt(total) + 1e-8), total),
        )


@checker
def check_clip(clip: Function) -> None:
    """A gradient shortened to a limit, with its direction kept."""
    g = np.array([6.0, -8.0, 0.0])
    expect(
        clip,
        {"gradient": g, "limit": 2.0},
        g / 5,
        {
            "Cutting each entry turns the gradient.": np.clip(g, -2, 2),
            "Its length must be the limit, not 1.": g / 10,
            "It divides by the squared length.": g / 50,
            "It limits the largest entry, not the length.": g / 4,
            "It leaves a long gradient as it is.": g,
        },
        tolerance=1e-5,  # PyTorch adds 1e-6 to the length.
    )
    expect(
        clip,
        {"gradient": g, "limit": 9.0},
        0.9 * g,
        {"The length exceeds the limit, although no single entry does.": g},
        tolerance=1e-5,
    )
    expect(
        clip,
        {"gradient": g, "limit": 20.0},
        g,
        otherwise="A gradient within the limit must not change.",
    )
    expect(
        clip,
        {"gradient": np.zeros(3), "limit": 2.0},
        np.zeros(3),
        otherwise="A gradient of zero must stay zero.",
    )
    for draw in draws():
        g, limit = draw.numbers(draw.count()), draw.positive()
        right = g * limit / max(limit, float(np.linalg.norm(g)))
        expect(clip, {"gradient": g, "limit": limit}, right, tolerance=1e-5)


def _gradient_around(theta: Array, C: Array, offset: Array) -> Function:
    """A gradient that equals offset at theta, where the Hessian is C."""

    def gradient(point: Array) -> Array:
        move = point - theta
        return offset + C @ move + move**3

    return gradient


@checker
def check_largest_curvature(largest_curvature: Function) -> None:
    """The largest curvature of a loss, from its gradient alone."""
    turn = np.array([[2.0, -2.0, 1.0], [1.0, 2.0, 2.0], [2.0, 1.0, -2.0]]) / 3
    C = turn @ np.diag([9.0, 3.0, 1.0]) @ turn.T

    def gradient(theta: Array) -> Array:
        return C @ theta + theta**3

    expect(
        largest_curvature,
        {"gradient": gradient, "theta": np.zeros(3)},
        9,
        {
            "The steepest direction need not be an axis.": C.diagonal().max(),
            "It returns the square of the curvature.": 81,
            "It returns the smallest curvature.": 1,
        },
        otherwise=f"The Hessian at theta is {show(C)}.",
        tolerance=1e-3,
    )
    theta = np.array([1.0, -0.5, 0.5])
    expect(
        largest_curvature,
        {"gradient": gradient, "theta": theta},
        np.linalg.eigvalsh(C + np.diag(3 * theta**2))[-1],
        otherwise="The curvature comes from the change in the gradient "
        "around theta. Here neither theta nor its gradient is zero.",
        tolerance=1e-3,
    )
    # The flattest directions are (1, 0) and (1, 1), two likely fixed starts.
    for C in np.array([[[1.0, 0], [0, 3]], [[2, -1], [-1, 2]]]):
        theta = np.zeros(2)
        expect(
            largest_curvature,
            {"gradient": _gradient_around(theta, C, theta), "theta": theta},
            3,
            {
                "It returns the smallest curvature. A direction that starts "
                "along an eigenvector stays there, so start at random.": 1
            },
            otherwise=f"The Hessian at theta is {show(C)}.",
            tolerance=1e-3,
        )
    for draw in draws(2):
        N, largest = draw.count(), 1 + draw.positive()
        # The others are small enough for fifty rounds from a random start.
        curvatures = largest * np.append(1, draw.rng.uniform(0, 0.7, N - 1))
        turn, _ = np.linalg.qr(draw.rng.normal(size=(N, N)))
        C, theta = turn @ np.diag(curvatures) @ turn.T, draw.numbers(N)
        near = _gradient_around(theta, C, draw.numbers(N) / 100)
        expect(
            largest_curvature,
            {"gradient": near, "theta": theta},
            largest,
            otherwise=f"The Hessian at theta is {show(C)}.",
            tolerance=1e-3,
        )
