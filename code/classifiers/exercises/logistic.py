"""Checkers for chapter 3's NumPy exercises."""

import numpy as np

from classifiers.activations import sigmoid
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


@checker
def check_costs(costs: Function) -> None:
    """Each example's cross-entropy, from its logit and its sign."""
    z, signs = np.array([1.0, -1.0, 2.0, -3.0]), np.array([1, -1, -1, 1])
    right = np.logaddexp(0, -signs * z)
    expect(
        costs,
        {"z": z, "signs": signs},
        right,
        {
            "Return each example's loss, not their mean.": right.mean(),
            "The loss is minus the logarithm.": -right,
            "It penalizes right answers, not wrong.": right + signs * z,
            "It uses the signs as if they were labels.": (
                np.logaddexp(0, z) - signs * z
            ),
            "It returns the true class's probability.": sigmoid(signs * z),
            "It ignores the signs.": np.logaddexp(0, -z),
        },
    )
    for size, cause in [
        (40.0, "a probability is rounded or clipped before its logarithm"),
        (1000.0, "an exponential overflows or underflows"),
    ]:
        expect(
            costs,
            {"z": size * np.sign(z), "signs": signs},
            np.array([0, 0, size, size]),
            otherwise=f"It fails for large logits. Check whether {cause}.",
        )
    for draw in draws():
        B = draw.count()
        z, signs = draw.numbers(B), draw.signs(B)
        z[0] += draw.choice([0, 0, -1000, 1000])  # Large beside small.
        expect(costs, {"z": z, "signs": signs}, np.logaddexp(0, -signs * z))


@checker
def check_unstandardize(unstandardize: Function) -> None:
    """A unit's parameters, rewritten for raw features."""
    w, b = np.array([3.0, -2.0]), 0.5
    mean, spread = np.array([10.0, 1.0]), np.array([2.0, 4.0])
    raw = w / spread
    expect(
        unstandardize,
        {"w": w, "b": b, "mean": mean, "spread": spread},
        (raw, b - raw @ mean),
        {
            "It returns the parameters unchanged.": (w, b),
            "The bias must make up for the mean.": (raw, b),
            "The mean's term has the wrong sign.": (raw, b + raw @ mean),
            "The bias needs the new weights, not w.": (raw, b - w @ mean),
            "The bias is one number: add up the terms.": (raw, b - raw * mean),
            "It multiplies by the standard deviation; divide by it.": (
                w * spread,
                b - (w * spread) @ mean,
            ),
        },
    )
    for draw in draws():
        N = draw.count()
        w, b, mean = draw.numbers(N), draw.number(), draw.numbers(N)
        spread = np.array([draw.positive() for _ in range(N)])
        expect(
            unstandardize,
            {"w": w, "b": b, "mean": mean, "spread": spread},
            (w / spread, b - (w / spread) @ mean),
        )
