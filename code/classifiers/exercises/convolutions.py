"""Checkers for chapter 19."""

import numpy as np

from classifiers.arrays import Array
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect


@checker
def check_average_gradient(average_gradient: Function) -> None:
    """The gradient for the input of average pooling."""
    delta = np.array([[4.0, -8.0]])
    right = np.array([[1, 1, -2, -2]] * 2)
    first_only = [[4, 0, -8, 0], [0] * 4]
    expect(
        average_gradient,
        {"delta": delta, "size": 2},
        right,
        {
            "Each value makes up only a fraction of its mean.": 4 * right,
            "A block holds size * size values, not size.": 2 * right,
            "A block's values are neighbors; repeat each entry, not the "
            "whole array.": np.tile(delta, (2, 2)) / 4,
            "Every value in a block affects the mean.": first_only,
        },
    )
    for draw in draws(2):
        delta = draw.numbers(draw.count(), draw.count())
        size = min(draw.count(), 5)
        right = np.kron(delta, np.ones((size, size))) / size**2
        expect(average_gradient, {"delta": delta, "size": size}, right)


@checker
def check_row_gradient(row_gradient: Function) -> None:
    """The gradient for the pixels of a convolution along one row."""
    expect(
        row_gradient,
        {"w": np.array([2.0, -1]), "delta": np.array([1.0, -2, 3])},
        np.array([2, -5, 8, -3]),
        {
            "It does not reverse the filter.": [-1, 4, -7, 6],
            "It is backward; reverse the filter, not delta.": [-3, 8, -5, 2],
            "It leaves out the pixels at the ends; pad delta.": [-5, 8],
            "A pixel that two patches share gets the sum of two terms; this "
            "keeps only the last.": [2, -4, 6, -3],
        },
    )
    for draw in draws(2):
        w, delta = draw.numbers(draw.count()), draw.numbers(draw.count())
        expect(row_gradient, {"w": w, "delta": delta}, np.convolve(w, delta))


def _normalized(
    A: Array,
    gamma: Array,
    beta: Array,
    epsilon: float,
    axes: tuple[int, ...] = (0, 2, 3),
    ddof: int = 0,
) -> Array:
    spread = np.sqrt(A.var(axes, ddof=ddof, keepdims=True) + epsilon)
    standardized = (A - A.mean(axes, keepdims=True)) / spread
    return gamma[:, None, None] * standardized + beta[:, None, None]


@checker
def check_batch_norm(batch_norm: Function) -> None:
    """Batch normalization of feature maps, in training mode."""
    A = np.array([[[[0.0, 2]], [[1, 7]]], [[[4, 10]], [[3, 1]]]])
    gamma, beta, epsilon = np.array([2.0, 3]), np.array([1.0, -1]), 2.0
    case = A, gamma, beta, epsilon
    plain = _normalized(A, np.ones(2), np.zeros(2), epsilon)
    spread = A.std((0, 2, 3))
    outside = _normalized(A, gamma * spread / (spread + epsilon), beta, 0)
    rootless = gamma / np.sqrt(spread**2 + epsilon)
    by_column = rootless * (A - A.mean((0, 2, 3))) + beta
    expect(
        batch_norm,
        {"A": A, "gamma": gamma, "beta": beta, "epsilon": epsilon},
        _normalized(*case),
        {
            "It takes a mean for each position; average over the rows and "
            "columns too.": _normalized(*case, axes=(0,)),
            "It takes a mean for each image; average over the examples "
            "too.": _normalized(*case, axes=(2, 3)),
            "It mixes the channels; each has its own mean and "
            "variance.": _normalized(*case, axes=(0, 1, 2, 3)),
            "Its variance divides by one less than the number of "
            "values.": _normalized(*case, ddof=1),
            "It leaves out gamma and beta.": plain,
            "It lines gamma and beta up with the columns, not the "
            "channels.": gamma * plain + beta,
            "It lines the means, the variances, gamma and beta up with the "
            "columns. Give each the shape (C, 1, 1).": by_column,
            "It leaves out epsilon.": _normalized(A, gamma, beta, 0),
            "Put epsilon under the square root.": outside,
            "It divides by the variance; take the square root.": _normalized(
                A, rootless, beta, epsilon
            ),
        },
    )
    for draw in draws(2):
        S, C, H, W = (min(draw.count(), 5) for _ in range(4))
        A, epsilon = draw.numbers(S, C, H, W), draw.choice([1e-5, 0.1])
        gamma, beta = draw.numbers(C), draw.numbers(C)
        expect(
            batch_norm,
            {"A": A, "gamma": gamma, "beta": beta, "epsilon": epsilon},
            _normalized(A, gamma, beta, epsilon),
            tolerance=1e-6,
        )
