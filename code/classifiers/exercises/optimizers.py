"""Checkers for chapter 8."""

import numpy as np

from classifiers.arrays import Array
from classifiers.exercises.checking import Function, checker, expect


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
    g = np.array([0.0, 2.0])
    expect(
        adagrad,
        {"theta": theta, "gradient": g, "total": np.zeros(2), "rate": 0.5},
        (np.array([1.0, 1.5]), g**2),
        otherwise="A parameter that has had no gradient must stay put.",
        tolerance=1e-5,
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
        otherwise="Perturb theta slightly; repeat until the result settles.",
        tolerance=1e-3,
    )
    theta = np.array([1.0, -0.5, 0.5])
    expect(
        largest_curvature,
        {"gradient": gradient, "theta": theta},
        np.linalg.eigvalsh(C + np.diag(3 * theta**2))[-1],
        otherwise="Measure the change in the gradient, at the given theta.",
        tolerance=1e-3,
    )
