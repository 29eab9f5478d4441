"""Checkers for chapter 6."""

from itertools import pairwise

import numpy as np

from classifiers.arrays import Array
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    as_numbers,
    attempt,
    checker,
    expect,
)
from classifiers.exercises.showing import show


@checker
def check_collapse(collapse: Function) -> None:
    """One layer that does the work of several with no activation function."""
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
    for draw in draws():
        sizes = [draw.count() for _ in range(draw.count(2))]
        layers = [
            (draw.numbers(n_out, n_in), draw.numbers(n_out))
            for n_in, n_out in pairwise(sizes)
        ]
        W, b = layers[0]
        for W_next, b_next in layers[1:]:
            W, b = W_next @ W, W_next @ b + b_next
        expect(collapse, {"layers": layers}, (W, b))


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
        },
    )
    expect(
        dead_units,
        {"W": W, "b": np.array([-3.0, 0.0, 0.0, -1.0]), "H": H},
        np.array([True, False, True, False]),
        {"A pre-activation of exactly 0 leaves a unit off.": [0, 0, 1, 0]},
    )
    H = np.zeros((200, 1))
    H[150] = 1e-9
    barely = "One positive pre-activation, however small, keeps a unit alive."
    expect(
        dead_units,
        {"W": np.array([[1.0], [-1.0]]), "b": np.zeros(2), "H": H},
        np.array([False, True]),
        {barely: np.array([True, True])},
    )
    for draw in draws():
        B, n_in, n_out = draw.count(), draw.count(), draw.count()
        W, b = draw.numbers(n_out, n_in), draw.numbers(n_out)
        H = draw.numbers(B, n_in)
        highest = (H @ W.T + b).max(axis=0)
        # Only whole numbers are free of rounding at exactly zero.
        if draw.scale is None or abs(highest).min() > 1e-9:
            expect(dead_units, {"W": W, "b": b, "H": H}, highest <= 0)


@checker
def check_leaky_weights(leaky_weights: Function) -> None:
    """Initial weights for a layer of leaky ReLU units."""
    n_in, n_out, leak = 400, 150, 0.5
    right = 2 / ((1 + leak**2) * n_in)
    mistakes = {
        "It ignores the leak.": 2 / n_in,
        "The leak must be squared.": 2 / ((1 + leak) * n_in),
        "It divides by n_out; the sum has n_in terms.": right * n_in / n_out,
        "rng.normal takes a standard deviation, not a variance.": right**2,
    }
    W, again = (
        _weights(leaky_weights, n_in, n_out, leak, mistakes) for _ in range(2)
    )
    if not np.array_equal(W, again):
        raise Wrong("The same seed gives different weights: draw with rng.")
    if min(W.var(axis=0).mean(), W.var(axis=1).mean()) < right / 2:
        raise Wrong("Each weight must be drawn independently of the others.")
    for draw in draws(1):
        n_in = draw.count() * draw.choice([1, 30])
        n_out = 8000 // n_in + draw.count()  # enough to measure the variance
        leak = round(draw.rng.random(), 2)
        _weights(leaky_weights, n_in, n_out, draw.choice([0.0, leak, 1.0]), {})


def _weights(
    function: Function,
    n_in: int,
    n_out: int,
    leak: float,
    mistakes: dict[str, float],
) -> Array:
    """The weights, if their shape, their mean and their variance are right."""
    rng = np.random.default_rng(0)
    answer = attempt(function, n_in=n_in, n_out=n_out, leak=leak, rng=rng)
    W = as_numbers(answer)
    if W is None or W.shape != (n_out, n_in):
        raise Wrong(
            f"It returns {show(answer)} where numbers of shape "
            f"(n_out, n_in) = {(n_out, n_in)} belong."
        )
    # The mean and the variance may each be six standard errors off.
    if not np.isfinite(W).all() or abs(W.mean()) > 6 * W.std() / W.size**0.5:
        raise Wrong("The weights must be random, with a mean of zero.")
    tolerance = 6 * np.sqrt(2 / W.size)
    variance, right = W.var(), 2 / ((1 + leak**2) * n_in)
    if abs(variance / right - 1) > tolerance:
        diagnosis = "".join(
            f"{text}\n"
            for text, wrong in mistakes.items()
            if abs(variance / wrong - 1) <= tolerance
        )
        raise Wrong(
            f"{diagnosis}With n_in = {n_in} and leak = {leak}, the "
            f"weights have variance {variance:.3g}, not {right:.3g}."
        )
    return W
