from functools import partial

import numpy as np
import pytest
from scipy.special import huber
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

from classifiers.gradient_check import numerical_gradient
from classifiers.regression import (
    descend,
    gradient,
    huber_gradient,
    least_squares,
    powers,
    r_squared,
    rmse,
)

seeds = pytest.mark.parametrize("seed", range(5))


def problem(seed, rows=30, columns=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(0.5, 1, (rows, columns))
    return X, X @ rng.normal(size=columns) + rng.normal(3, 1, rows)


def test_three_points_by_hand():
    w, b = least_squares([[1], [2], [3]], [2, 5, 5])
    assert [*w, b] == pytest.approx([1.5, 1])
    assert r_squared([2.5, 4, 5.5], [2, 5, 5]) == pytest.approx(0.75)


@seeds
@pytest.mark.parametrize("shape", [(30, 4), (2, 1), (1, 3), (5, 12)])
def test_least_squares_matches_scikit_learn(seed, shape):
    X, labels = problem(seed, *shape)
    theirs = LinearRegression().fit(X, labels)
    w, b = least_squares(X, labels)
    assert w == pytest.approx(theirs.coef_, abs=1e-9)
    assert b == pytest.approx(theirs.intercept_, abs=1e-9)


@seeds
def test_residuals_are_orthogonal_to_the_features_and_sum_to_zero(seed):
    X, labels = problem(seed)
    w, b = least_squares(X, labels)
    residuals = labels - X @ w - b
    assert [*residuals @ X, residuals.sum()] == pytest.approx(
        [0] * 5, abs=1e-9
    )


@seeds
def test_a_repeated_feature_shares_its_weight_equally(seed):
    X, labels = problem(seed, columns=1)
    (alone,), _ = least_squares(X, labels)
    w, _ = least_squares(np.hstack([X, X]), labels)
    assert w == pytest.approx([alone / 2] * 2)


@seeds
@pytest.mark.parametrize(
    ("claimed", "loss"),
    [
        (gradient, lambda errors: errors**2 / 2),
        (partial(huber_gradient, limit=2.5), partial(huber, 2.5)),
    ],
)
def test_gradients_match_finite_differences(seed, claimed, loss):
    X, labels = problem(seed)
    theta = np.random.default_rng(seed).normal(size=5)
    measured = numerical_gradient(
        lambda t: loss(X @ t[:4] + t[4] - labels).mean(), theta
    )
    dw, db = claimed(theta[:4], theta[4], X, labels)
    assert [*dw, db] == pytest.approx(measured, abs=1e-7)


@seeds
def test_descent_reaches_the_closed_form(seed):
    X, labels = problem(seed)
    found = descend(gradient, X, labels, rate=0.3, steps=600)
    exact = least_squares(X, labels)
    assert np.append(*found) == pytest.approx(np.append(*exact), abs=1e-8)


def test_the_huber_fit_does_not_depend_on_how_far_an_outlier_lies():
    X, labels = problem(0)
    robust, fits = partial(huber_gradient, limit=1), []
    for wrong in (100, 1e6):
        labels[0] = wrong
        fits.append(np.append(*descend(robust, X, labels, 0.3, 100)))
    assert fits[0] == pytest.approx(fits[1])


@seeds
def test_scores_and_powers_match_scikit_learn(seed):
    X, labels = problem(seed)
    y = X[:, 0]
    theirs = metrics.root_mean_squared_error(labels, y)
    assert rmse(y, labels) == pytest.approx(theirs, abs=1e-12)
    theirs = metrics.r2_score(labels, y)
    assert r_squared(y, labels) == pytest.approx(theirs, abs=1e-12)
    expand = PolynomialFeatures(4, include_bias=False)
    assert np.allclose(powers(y, 4), expand.fit_transform(X[:, :1]))


@seeds
@pytest.mark.parametrize("shape", [(5, 2), (10, 20), (3000, 3)])
@pytest.mark.parametrize("shift", [273.15, 1e6])
def test_shifting_dependent_features_changes_no_weight(seed, shape, shift):
    X, labels = problem(seed, *shape)
    X[:, 1] = X[:, 0]
    w, _ = least_squares(X, labels)
    X[:, 1:] += shift  # Such as one temperature in Celsius and in kelvin.
    assert least_squares(X, labels)[0] == pytest.approx(w, abs=1e-6)


def test_a_small_variation_far_from_zero_is_still_fitted():
    X, labels = problem(0)
    w, _ = least_squares(X, labels)
    assert least_squares(X + 1e9, labels)[0] == pytest.approx(w, abs=1e-5)


def test_a_constant_feature_whose_mean_is_rounded_gets_no_weight():
    w, b = least_squares(np.full((3, 1), 0.1), [0.1, 0.2, 0.4])
    assert [*w, b] == pytest.approx([0, 0.7 / 3])


def test_powers_of_integers_do_not_overflow():
    assert powers(np.array([200]), 10)[0, -1] == pytest.approx(1.024e23)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: least_squares([1, 2], [1, 2]), "one row per example"),
        (lambda: least_squares([[1], [2]], [1]), r"shape \(2,\)"),
        (lambda: least_squares([[1], [2]], [1, np.nan]), r"labels\[1\]"),
        (lambda: least_squares([[1]], ["heavy"]), "must be numbers"),
        (lambda: rmse([[1], [2]], [1, 2]), r"y must have shape \(2,\)"),
        (lambda: rmse([], []), "no examples"),
        (lambda: r_squared([1, 2], [3, 3]), "labels are equal"),
        (lambda: powers(np.ones(3), 0), "degree"),
        (lambda: powers(np.ones((3, 1)), 2), "x must have shape"),
        (lambda: huber_gradient(np.ones(4), 0, *problem(0), 0), "limit"),
        (lambda: gradient(np.ones((4, 1)), 0, *problem(0)), "w must have"),
        (lambda: huber_gradient(np.ones(3), 0, *problem(0), 1), "w must have"),
        (lambda: descend(gradient, *problem(0), -1, 5), "rate"),
        (lambda: descend(gradient, *problem(0), 50, 500), "diverged"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
