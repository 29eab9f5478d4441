"""Checkers for chapter 6."""

import numpy as np

from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
)


@checker
def check_collapse(collapse: Function) -> None:
    """One layer that does the work of several with no nonlinearity."""
    W1, b1 = np.array([[1.0, 2.0], [0.0, -1.0]]), np.array([1.0, 3.0])
    W2, b2 = np.array([[2.0, 0.0], [1.0, 4.0]]), np.array([-1.0, 2.0])
    W, b = W2 @ W1, W2 @ b1 + b2
    backward = "It applies the layers in the wrong order: W2 goes on the left."
    expect(
        collapse,
        {"layers": [(W1, b1), (W2, b2)]},
        (W, b),
        {
            backward: (W1 @ W2, W1 @ b2 + b1),
            "It multiplies the matrices in the wrong order.": (W1 @ W2, b),
            "The first bias must pass through W2 too.": (W, b1 + b2),
            "It drops the first bias.": (W, b2),
            "It multiplies entry by entry; use @.": (W2 * W1, b),
        },
    )
    W3, b3 = np.array([[1.0, -1.0], [2.0, 0.0], [0.0, 3.0]]), np.ones(3)
    expect(
        collapse,
        {"layers": [(W1, b1), (W2, b2), (W3, b3)]},
        (W3 @ W, W3 @ b + b3),
        otherwise="It must work for any number of layers.",
    )
    expect(collapse, {"layers": [(W3, b3)]}, (W3, b3))


@checker
def check_dead_units(dead_units: Function) -> None:
    """Which of a layer's ReLU units are off for every example."""
    H = np.array([[1.0, 0.0], [2.0, 1.0], [0.0, 3.0]])
    W = np.array([[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [1.0, 0.0]])
    b = np.array([-5.0, -0.5, 2.0, 1.0])
    A = H @ W.T + b
    off = A <= 0
    expect(
        dead_units,
        {"W": W, "b": b, "H": H},
        off.all(axis=0),
        {
            "A unit that is on for even one example is alive.": off.any(0),
            "It marks the living units, not the dead ones.": ~off.all(axis=0),
            "It answers for each example, not each unit.": off.all(axis=1),
            "It leaves out the bias.": (A - b <= 0).all(axis=0),
            "It looks at the mean; look at every example.": A.mean(0) <= 0,
        },
    )
    expect(
        dead_units,
        {"W": W, "b": np.array([-3.0, 0.0, 0.0, -1.0]), "H": H},
        np.array([True, False, True, False]),
        otherwise="A pre-activation of exactly 0 leaves a unit off.",
    )


@checker
def check_leaky_weights(leaky_weights: Function) -> None:
    """Starting weights for a layer of leaky ReLU units."""
    n_in, n_out = 400, 100
    for leak in (0.5, 0.0, 1.0):
        rng = np.random.default_rng(0)
        W = attempt(leaky_weights, n_in=n_in, n_out=n_out, leak=leak, rng=rng)
        if np.shape(W) != (n_out, n_in):
            raise Wrong(
                f"It returns shape {np.shape(W)} where (n_out, n_in) = "
                f"{(n_out, n_in)} belongs."
            )
        if not abs(np.mean(W)) <= 0.05 * np.std(W):
            raise Wrong("The weights must be random, with a mean of zero.")
        right = 2 / ((1 + leak**2) * n_in)
        mistakes = {
            "It ignores the leak.": 2 / n_in,
            "The leak must be squared.": 2 / ((1 + leak) * n_in),
            "It divides by n_out; the sum has n_in terms.": 4 * right,
            "rng.normal takes a standard deviation, not a variance.": right**2,
        }
        variance = np.var(W)
        if abs(variance / right - 1) > 0.04:
            diagnosis = "".join(
                f"{text}\n"
                for text, wrong in mistakes.items()
                if abs(variance / wrong - 1) <= 0.04
            )
            raise Wrong(
                f"{diagnosis}With n_in = {n_in} and leak = {leak}, the "
                f"weights have variance {variance:.3g}, not {right:.3g}."
            )
