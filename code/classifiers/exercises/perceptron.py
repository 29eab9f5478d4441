"""Checkers for chapter 2."""

import numpy as np

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect
from classifiers.perceptron import Update, predict


@checker
def check_update(update: Function) -> None:
    """The perceptron learning rule on one example."""
    w, b, x = np.array([1.0, -2.0]), 0.5, np.array([3.0, 1.0])
    expect(
        update,
        {"w": w, "b": b, "x": x, "sign": -1},
        (w - x, b - 1),
        {
            "It leaves a mistake uncorrected.": (w, b),
            "It moves the wrong way: add sign times x.": (w + x, b + 1),
            "It forgets to update the bias.": (w - x, b),
            "It moves the bias the wrong way.": (w - x, b + 1),
            "It moves twice as far as the rule does.": (w - 2 * x, b - 2),
        },
    )
    expect(
        update,
        {"w": w, "b": b, "x": x, "sign": 1},
        (w, b),
        otherwise="The parameters must not change after a right answer.",
    )
    expect(
        update,
        {"w": w, "b": -4.0, "x": x, "sign": 1},
        (w + x, -3.0),
        {
            "It misses a mistake. Check the sign, and do not leave the bias "
            "out of the weighted sum.": (w, -4.0)
        },
    )
    expect(
        update,
        {"w": np.zeros(2), "b": 0.0, "x": x, "sign": -1},
        (-x, -1.0),
        {"A weighted sum of exactly 0 counts as a mistake.": ([0, 0], 0)},
    )
    for draw in draws():
        N = draw.count()
        w, b, x = draw.numbers(N), draw.number(), draw.numbers(N)
        sign = draw.choice([-1, 1])
        step = sign * (sign * (w @ x + b) <= 0)
        expect(
            update,
            {"w": w, "b": b, "x": x, "sign": sign},
            (w + step * x, b + step),
        )


@checker
def check_margin(margin: Function) -> None:
    """The margin of a given line on a dataset."""
    w, b = np.array([2.0, -3.0]), 6.0  # (w, b) has length 7.
    X = np.array([[1.0, 1.0], [0.0, 3.0], [4.0, 0.0], [-1.0, 4.0]])
    signs = np.array([1, -1, 1, -1])  # sign times z is 5, 3, 14, 8.
    expect(
        margin,
        {"w": w, "b": b, "X": X, "signs": signs},
        3 / 7,
        {
            "It does not divide by the length of (w, b).": 3,
            "It leaves the bias out of the length.": 3 / np.sqrt(13),
            "It divides by the squared length.": 3 / 49,
            "It takes the best example; take the worst.": 14 / 7,
            "It averages over the examples; take the worst.": 7.5 / 7,
            "It forgets to multiply by the signs.": -8 / 7,
            "It leaves the bias out of the weighted sum.": -1 / 7,
        },
    )
    expect(
        margin,
        {"w": w, "b": b, "X": X, "signs": np.array([-1, -1, 1, -1])},
        -5 / 7,
        {"An example on the wrong side must make it negative.": 3 / 7},
    )
    for draw in draws():
        B, N = draw.count(), draw.count()
        w, b = draw.numbers(N), draw.number()
        X, signs = draw.numbers(B, N), draw.signs(B)
        if w.any():  # Otherwise there is no line.
            expect(
                margin,
                {"w": w, "b": b, "X": X, "signs": signs},
                np.min(signs * (X @ w + b)) / np.sqrt(w @ w + b**2),
            )


@checker
def check_pocket(pocket: Function) -> None:
    """The most accurate of the parameters that a run passed through."""
    X = np.array([[1.0, 0.0], [2.0, 1.0], [4.0, 0.0], [5.0, 1.0], [6.0, 0.0]])
    signs = np.array([-1, -1, 1, 1, -1])
    trace = [
        Update(0, np.array([1.0, 0.0]), 0.0),  # 2 of 5 right
        Update(1, np.array([1.0, 0.0]), -3.0),  # 4
        Update(2, np.array([-1.0, 0.0]), 3.0),  # 1
        Update(3, np.array([2.0, 0.0]), -7.0),  # 4
        Update(4, np.array([1.0, 0.0]), -9.0),  # 3
    ]
    first, best, worst, tied, last = (update[1:] for update in trace)
    expect(
        pocket,
        {"updates": trace, "X": X, "signs": signs},
        best,
        {
            "It returns the last parameters, not the best.": last,
            "It returns the first parameters, not the best.": first,
            "It returns the least accurate parameters.": worst,
            "Of two equally good updates, keep the earlier.": tied,
        },
    )
    expect(pocket, {"updates": trace, "X": X, "signs": -signs}, worst)
    X = np.arange(2000.0)[:, None]
    trace = [Update(0, np.ones(1), b) for b in (-997.5, -998.5, -996.5)]
    expect(
        pocket,
        {"updates": trace, "X": X, "signs": np.repeat([-1, 1], 1000)},
        trace[1][1:],
        otherwise="Here the best update wins by one example in 2,000.",
    )
    for draw in draws():
        B, N = draw.count(), draw.count()
        X, signs = draw.numbers(B, N), draw.signs(B)
        # A point on a line is a mistake to the learning rule, but may be
        # right to `predict`. The half keeps whole numbers off the lines.
        half = 0.5 if draw.scale is None else 0.0
        trace = [
            Update(0, draw.numbers(N), draw.number() + half)
            for _ in range(draw.count())
        ]
        predicted = np.array([predict(w, b, X) for _, w, b in trace])
        signs[0] = predicted[0, 0]  # As in a run, whose first update fits.
        expect(
            pocket,
            {"updates": trace, "X": X, "signs": signs},
            trace[(predicted == signs).sum(axis=1).argmax()][1:],
        )


@checker
def check_hinge_step(hinge_step: Function) -> None:
    """One step against the gradient of one example's hinge loss."""
    theta, x = np.array([1.0, -2.0, 0.5]), np.array([3.0, 1.0, 1.0])
    expect(  # Here sign times z is -1.5.
        hinge_step,
        {"theta": theta, "x": x, "sign": -1, "rate": 0.1},
        theta - 0.1 * x,
        {
            "It leaves a mistake uncorrected.": theta,
            "It moves the wrong way: subtract the gradient.": theta + 0.1 * x,
            "It leaves out the learning rate.": theta - x,
            "It multiplies the step by the loss.": theta - 0.25 * x,
        },
    )
    expect(
        hinge_step,
        {"theta": theta / 2, "x": x, "sign": 1, "rate": 0.1},
        theta / 2 + 0.1 * x,
        {
            "It updates only after a mistake, but the hinge loss is positive "
            "until sign times z reaches 1.": theta / 2
        },
    )
    expect(
        hinge_step,
        {"theta": theta, "x": x, "sign": 1, "rate": 0.1},
        theta,
        otherwise="Where sign times z is above 1, the gradient is zero.",
    )
    for draw in draws():
        N = draw.count()
        theta, x = draw.numbers(N + 1), np.append(draw.numbers(N), 1)
        sign, rate = draw.choice([-1, 1]), draw.choice([0.01, 0.3, 1.0, 2.0])
        sz = sign * (theta @ x)
        if not np.isclose(sz, 1):  # At the corner, any subgradient is right.
            expect(
                hinge_step,
                {"theta": theta, "x": x, "sign": sign, "rate": rate},
                theta + rate * sign * x * (sz < 1),
                tolerance=1e-6,
            )
