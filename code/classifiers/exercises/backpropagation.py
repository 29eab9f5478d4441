"""Checkers for chapter 7."""

import numpy as np

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect

#: Far beyond this, a tanh written with exp overflows.
LARGEST_PREACTIVATION = 20


@checker
def check_kernel_backward(kernel_backward: Function) -> None:
    """The backward pass of A = H @ K + b."""
    # All square, so that a wrong transpose gives numbers and not an error.
    K = np.array([[1.0, 2.0], [-3.0, 0.0]])
    H = np.array([[2.0, 1.0], [0.0, -1.0]])
    delta = np.array([[1.0, -2.0], [4.0, 3.0]])
    dK, db, dH = H.T @ delta, delta.sum(axis=0), delta @ K.T
    expect(
        kernel_backward,
        {"K": K, "H": H, "delta": delta},
        (dK, db, dH),
        {
            "dK is transposed: K has a row for each input.": (dK.T, db, dH),
            "dK must add over the examples.": (H @ delta, db, dH),
            "db must add over the examples.": (dK, delta.sum(axis=1), dH),
            "dH must add over the units.": (dK, db, delta @ K),
            "Add for db: delta already holds the 1/S.": (dK, db / 2, dH),
            "Do not divide: delta already holds the 1/S.": (
                dK / 2,
                db / 2,
                dH,
            ),
        },
    )
    for draw in draws():
        S, n_in, n_out = draw.count(), draw.count(), draw.count()
        K, H = draw.numbers(n_in, n_out), draw.numbers(S, n_in)
        delta = draw.numbers(S, n_out)
        expect(
            kernel_backward,
            {"K": K, "H": H, "delta": delta},
            (H.T @ delta, delta.sum(axis=0), delta @ K.T),
        )


@checker
def check_skip_backward(skip_backward: Function) -> None:
    """The backward pass of H + tanh(H @ W.T), to H."""
    W = np.array([[0.5, -1.0], [0.25, 0.0]])
    H = np.array([[1.0, 0.0], [0.5, 1.0], [-1.0, 2.0]])
    G = np.array([[1.0, 2.0], [-1.0, 0.5], [0.0, 3.0]])
    A = H @ W.T
    slopes = 1 - np.tanh(A) ** 2
    through = (G * slopes) @ W
    expect(
        skip_backward,
        {"W": W, "H": H, "G": G},
        G + through,
        {
            "H is used twice. Add the path that skips the layer.": through,
            "The skipping path carries G, not 1.": 1 + through,
            "It leaves out the path through the layer.": G,
            "It leaves out the derivative of tanh.": G + G @ W,
            "Apply the derivative of tanh before W.": G + (G @ W) * slopes,
            "W is transposed: add over the units.": G + (G * slopes) @ W.T,
            "The derivative is 1 - tanh(A)**2.": G + (G * (1 - A**2)) @ W,
        },
    )
    for draw in draws():
        S, n = draw.count(), draw.count()
        W, H, G = draw.numbers(n, n), draw.numbers(S, n), draw.numbers(S, n)
        W /= max(1, np.abs(H @ W.T).max() / LARGEST_PREACTIVATION)
        right = G + (G / np.cosh(H @ W.T) ** 2) @ W
        expect(skip_backward, {"W": W, "H": H, "G": G}, right)


@checker
def check_softmax_rule(softmax_rule: Function) -> None:
    """The vector-Jacobian product of softmax, for each row."""
    Y = np.array([[0.5, 0.3, 0.2], [0.1, 0.1, 0.8]])
    G = np.array([[1.0, -2.0, 4.0], [0.0, 3.0, 1.0]])
    terms = G * Y
    right = terms - Y * terms.sum(axis=1, keepdims=True)
    alone = "Each logit moves every probability in its row, not only its own."
    by_row = "Add within each row: the examples do not affect each other."
    expect(
        softmax_rule,
        {"Y": Y, "G": G},
        right,
        {
            alone: terms * (1 - Y),
            "It leaves out the path through the denominator.": terms,
            by_row: terms - Y * terms.sum(),
            "It adds over the wrong axis.": terms - Y * terms.sum(axis=0),
            "Every sign is reversed.": -right,
        },
    )
    for draw in draws():
        S, M = draw.count(), draw.count(2)
        Y, G = draw.rng.dirichlet(np.ones(M), S), draw.numbers(S, M)
        right = Y * (G - (G * Y).sum(axis=1, keepdims=True))
        expect(softmax_rule, {"Y": Y, "G": G}, right)


@checker
def check_layer_jvp(layer_jvp: Function) -> None:
    """One step of forward mode through tanh(W @ h + b)."""
    # Square, so that a wrong transpose gives numbers and not an error.
    W, b = np.array([[0.5, -1.0], [0.25, 2.0]]), np.array([0.5, -1.0])
    h, tangent = np.array([1.0, 0.5]), np.array([2.0, -1.0])
    output = np.tanh(W @ h + b)
    slope = 1 - output**2
    wrong_tangents = {
        "It leaves out the derivative of tanh.": W @ tangent,
        "The bias is constant: do not add it.": slope * (W @ tangent + b),
        "Forward mode uses W, not its transpose.": slope * (W.T @ tangent),
        "Apply W before the derivative of tanh.": W @ (slope * tangent),
    }
    expect(
        layer_jvp,
        {"W": W, "b": b, "h": h, "tangent": tangent},
        (output, slope * (W @ tangent)),
        {why: (output, wrong) for why, wrong in wrong_tangents.items()},
    )
    for draw in draws():
        n_in, n_out = draw.count(), draw.count()
        W, b = draw.numbers(n_out, n_in), draw.numbers(n_out)
        h, tangent = draw.numbers(n_in), draw.numbers(n_in)
        excess = max(1, np.abs(W @ h + b).max() / LARGEST_PREACTIVATION)
        W, b = W / excess, b / excess
        output = np.tanh(W @ h + b)
        expect(
            layer_jvp,
            {"W": W, "b": b, "h": h, "tangent": tangent},
            (output, (1 - output**2) * (W @ tangent)),
        )
