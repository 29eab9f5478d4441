"""Checkers for chapter 21's exercises."""

import numpy as np

from classifiers.arrays import Array
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


def _line(x: Array, labels: Array, weights: Array) -> tuple[float, float]:
    # polyfit's weights multiply the residuals before they are squared.
    w, b = np.polyfit(x, labels, 1, w=np.sqrt(weights))
    return float(w), float(b)


@checker
def check_weighted_line(weighted_line: Function) -> None:
    """The most likely line, when each label has noise of its own size."""
    x, labels = np.array([1.0, 2.0, 4.0]), np.array([2.0, 5.0, 5.0])
    taus = np.array([1.0, 2.0, 0.5])
    w, b = _line(x, labels, taus**-2)
    u, v = x - x.mean(), labels - labels.mean()
    plain = (u / taus**2) @ v / ((u / taus**2) @ u)
    expect(
        weighted_line,
        {"x": x, "labels": labels, "taus": taus},
        (w, b),
        {
            "It ignores taus.": _line(x, labels, np.ones(3)),
            "Divide each squared error by the square of its tau.": _line(
                x, labels, 1 / taus
            ),
            "Weight each squared error by 1 / tau**2, not 1 / tau**4.": _line(
                x, labels, taus**-4
            ),
            "If you divide by tau, the intercept's term needs it too.": _line(
                x / taus, labels / taus, np.ones(3)
            ),
            "Noisy examples should count less, not more.": _line(
                x, labels, taus**2
            ),
            "Return the slope first, and then the intercept.": (b, w),
            "The intercept needs the weighted means too.": (
                w,
                labels.mean() - w * x.mean(),
            ),
            "Center the data with weighted means, not plain ones.": (
                plain,
                labels.mean() - plain * x.mean(),
            ),
        },
    )
    for draw in draws():
        B = draw.count(least=2)
        x, labels = draw.numbers(B), draw.numbers(B)
        x[0] = x[1] + (draw.scale or 1)  # The inputs must not all be equal.
        taus = np.array([draw.choice([0.5, 1.0, 2.0, 3.0]) for _ in range(B)])
        expect(
            weighted_line,
            {"x": x, "labels": labels, "taus": taus},
            _line(x, labels, taus**-2),
            tolerance=1e-6,
        )


def _huber(residuals: Array, limit: float) -> float:
    clipped = np.clip(residuals, -limit, limit)
    return float(np.mean(clipped * (residuals - clipped / 2)))


@checker
def check_huber_loss(huber_loss: Function) -> None:
    """The mean Huber loss of some predictions."""
    y, labels = np.array([1.0, 0.0, 9.0]), np.array([2.0, 5.0, 3.0])
    r, limit = labels - y, 2.0
    inside, right = abs(r) <= limit, _huber(r, limit)
    beyond = limit * abs(r) - limit**2 / 2
    expect(
        huber_loss,
        {"y": y, "labels": labels, "limit": limit},
        right,
        {
            "Return the mean over the examples, not the sum.": 3 * right,
            "Compare the residual's absolute value with the limit.": np.mean(
                np.where(r <= limit, r**2 / 2, beyond)
            ),
            "Beyond the limit, subtract half of its square.": np.mean(
                np.where(inside, r**2 / 2, limit * abs(r))
            ),
            "Beyond the limit, the loss must keep growing.": np.mean(
                np.where(inside, r**2 / 2, limit**2 / 2)
            ),
            "Beyond the limit, the slope must be the limit, not 1.": np.mean(
                np.where(inside, r**2 / 2, beyond / limit)
            ),
            "Within the limit, the loss is half the square.": np.mean(
                np.where(inside, r**2, beyond)
            ),
            "It uses the straight line within the limit too.": beyond.mean(),
        },
    )
    for draw in draws():
        B = draw.count()
        y, labels, limit = draw.numbers(B), draw.numbers(B), draw.positive()
        expect(
            huber_loss,
            {"y": y, "labels": labels, "limit": limit},
            _huber(labels - y, limit),
        )


def _with_products(X: Array, pairs: tuple[np.ndarray, ...]) -> Array:
    return np.hstack([X, X[:, pairs[0]] * X[:, pairs[1]]])


@checker
def check_quadratic_features(quadratic_features: Function) -> None:
    """The columns of X, followed by their products in pairs."""
    X = np.array([[2.0, 3.0, 5.0], [1.0, -1.0, 4.0]])
    right = _with_products(X, np.triu_indices(3))
    expect(
        quadratic_features,
        {"X": X},
        right,
        {
            "The products of different columns are missing.": np.hstack(
                [X, X**2]
            ),
            "The squares are missing: k may equal n.": _with_products(
                X, np.triu_indices(3, 1)
            ),
            "Some products appear twice: start k at n.": _with_products(
                X, np.divmod(np.arange(9), 3)
            ),
            "Order the products by n first, and then by k.": _with_products(
                X, np.tril_indices(3)
            ),
            "The original columns are missing.": right[:, 3:],
            "Leave out the column of ones.": np.insert(right, 0, 1, axis=1),
            "Return a row for each example.": right.T,
        },
    )
    for draw in draws():
        X = draw.numbers(draw.count(), draw.count())
        right = _with_products(X, np.triu_indices(X.shape[1]))
        expect(quadratic_features, {"X": X}, right)


def _shrink(w: Array, amount: float) -> Array:
    return np.sign(w) * np.maximum(abs(w) - amount, 0)


@checker
def check_proximal_step(proximal_step: Function) -> None:
    """A gradient step on the squared error, and then soft thresholding."""
    X = np.array([[1.0, 0.0, 1.0], [0.0, 2.0, 1.0]])
    w, labels = np.array([2.0, -3.0, 0.5]), np.array([1.0, -5.0])
    rate, strength = 0.5, 0.8
    step, amount = rate * (X @ w - labels) @ X / 2, rate * strength
    moved, early = w - step, _shrink(w, amount)
    case = {"w": w, "X": X, "labels": labels}
    expect(
        proximal_step,
        case | {"rate": rate, "strength": strength},
        _shrink(moved, amount),
        {
            "It does not threshold the weights.": moved,
            "A small weight must stop at zero, not cross it.": (
                moved - amount * np.sign(moved)
            ),
            "The threshold is rate * strength.": _shrink(moved, strength),
            "Large weights must move toward zero too.": (
                moved * (abs(moved) > amount)
            ),
            "The gradient is a mean over the examples.": _shrink(
                w - 2 * step, amount
            ),
            "Step against the gradient.": _shrink(w + step, amount),
            "Negative weights must keep their sign.": abs(
                _shrink(moved, amount)
            ),
            "Move negative weights toward zero, not all the way to it.": (
                np.maximum(moved - amount, 0)
            ),
            "Take the gradient step first, and threshold after it.": (
                early - rate * (X @ early - labels) @ X / 2
            ),
        },
    )
    for draw in draws():
        B, N = draw.count(), draw.count()
        w, X, labels = draw.numbers(N), draw.numbers(B, N), draw.numbers(B)
        rate, strength = draw.choice([0.1, 0.5, 2.0]), draw.positive()
        case = {"w": w, "X": X, "labels": labels}
        expect(
            proximal_step,
            case | {"rate": rate, "strength": strength},
            _shrink(w - rate * (X @ w - labels) @ X / B, rate * strength),
        )
