import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge

from classifiers.penalized import lasso, ridge
from classifiers.regression import gradient

seeds = pytest.mark.parametrize("seed", range(3))
shapes = pytest.mark.parametrize("shape", [(40, 6), (10, 15)])
strengths = pytest.mark.parametrize("strength", [0.1, 1.0])


def problem(seed, rows=40, columns=6):
    """Correlated features, of unequal scales and away from the origin."""
    rng = np.random.default_rng(seed)
    X = rng.normal(2, 1, (rows, columns)) + rng.normal(size=(rows, 1))
    X *= rng.uniform(0.5, 2, columns)
    return X, X[:, 0] - 2 * X[:, 1] + rng.normal(3, 1, rows)


@seeds
@shapes
@strengths
def test_ridge_is_scikit_learns_with_alpha_scaled(seed, shape, strength):
    X, labels = problem(seed, *shape)
    theirs = Ridge(alpha=len(X) * strength).fit(X, labels)
    assert np.append(*ridge(X, labels, strength)) == pytest.approx(
        np.append(theirs.coef_, theirs.intercept_), abs=1e-9
    )


@seeds
@shapes
@strengths
def test_lasso_is_scikit_learns_with_the_same_alpha(seed, shape, strength):
    X, labels = problem(seed, *shape)
    theirs = Lasso(alpha=strength, tol=1e-13, max_iter=10**5).fit(X, labels)
    w, b = lasso(X, labels, strength)
    assert w == pytest.approx(theirs.coef_, abs=1e-6)
    assert b == pytest.approx(theirs.intercept_, abs=1e-6)
    assert ((w == 0) == (theirs.coef_ == 0)).all()


@seeds
def test_each_penalty_balances_the_gradient_of_the_loss(seed):
    X, labels = problem(seed)
    w, b = ridge(X, labels, 0.5)
    dw, db = gradient(w, b, X, labels)
    assert [*dw, db] == pytest.approx([*-0.5 * w, 0], abs=1e-9)

    w, b = lasso(X, labels, 0.5)
    dw, _ = gradient(w, b, X, labels)
    assert dw[w != 0] == pytest.approx(-0.5 * np.sign(w[w != 0]), abs=1e-7)
    assert abs(dw[w == 0]).max() <= 0.5


@pytest.mark.parametrize("fit", [ridge, lasso])
def test_constant_features_and_labels_get_no_weight(fit):
    X, labels = problem(0)
    X[:, 2], X[:, 3] = 7, 0.1  # The mean of the second is not exactly 0.1.
    assert fit(X, labels, 0.1)[0][2:4] == pytest.approx([0, 0], abs=1e-12)
    w, b = fit(X, np.full(len(X), 0.1), 0.1)
    assert [*w, b] == pytest.approx([0] * 6 + [0.1], abs=1e-12)


@pytest.mark.parametrize("fit", [ridge, lasso])
def test_the_arguments_are_checked_and_left_unchanged(fit):
    X, labels = problem(0)
    fit(X, labels, 0.1)
    assert (problem(0)[0] == X).all()
    assert (labels == problem(0)[1]).all()
    with pytest.raises(ValueError, match="strength"):
        fit(X, labels, -1)
    with pytest.raises(ValueError, match="labels must have shape"):
        fit(X, labels[:, None], 1)


def test_an_unfinished_lasso_is_not_returned():
    with pytest.raises(ValueError, match="no convergence in 2 sweeps"):
        lasso(*problem(0), 0.01, sweeps=2)
