import numpy as np
import pytest

from classifiers import kernels, smo
from classifiers.datasets import xor


def problem(seed):
    X, labels = xor(40, noise=0.8, seed=seed)
    return kernels.rbf(X, X, 1.0), 2 * labels - 1


@pytest.mark.parametrize("C", [0.01, 1, 30])
@pytest.mark.parametrize("seed", range(4))
def test_every_update_is_allowed_and_raises_the_dual_to_the_primal(seed, C):
    K, signs = problem(seed)
    states = list(smo.steps(K, signs, C, tolerance=1e-8))
    c = np.array([state.c for state in states])
    b = np.array([[state.b] for state in states])
    assert (c * signs).min() >= -1e-12 and (c * signs).max() <= C + 1e-12
    assert np.abs(c.sum(axis=1)).max() < 1e-10
    assert (np.diff(c, axis=0) != 0).sum(axis=1).max() == 2

    penalty = (c @ K * c).sum(axis=1) / 2
    dual = c @ signs - penalty
    primal = penalty + C * np.maximum(0, 1 - signs * (c @ K + b)).sum(axis=1)
    assert np.diff(dual).min() > -1e-10
    assert -1e-10 < primal[-1] - dual[-1] < 1e-6 * primal[-1]


def test_the_violation_matches_central_differences_of_the_dual():
    K, signs = problem(0)
    for c, _, violation in smo.steps(K, signs, C=1):
        up, down = (c + h * np.eye(len(c)) for h in (1e-4, -1e-4))
        above, below = (
            rows @ signs - (rows @ K * rows).sum(axis=1) / 2
            for rows in (up, down)
        )
        g = (above - below) / 2e-4
        can_rise, can_fall = c < (signs + 1) / 2, c > (signs - 1) / 2
        expected = g[can_rise].max() - g[can_fall].min()
        assert violation == pytest.approx(expected, abs=1e-8)


def test_one_update_solves_two_points():
    X = np.array([[3.0, 1.0], [1.0, 1.0]])
    _, (c, b, violation) = smo.steps(X @ X.T, np.array([1, -1]), C=10)
    assert (*c, b, violation) == (0.5, -0.5, -2, 0)


def test_copies_with_opposite_signs_go_to_the_limit():
    state = smo.solve(np.ones((2, 2)), np.array([1, -1]), C=3)
    assert (*state.c, state.b) == (3, -3, 0)


def test_running_out_of_updates_gives_a_warning():
    with pytest.warns(RuntimeWarning, match="not converged after 2 updates"):
        state = smo.solve(*problem(0), C=1, max_updates=2)
    assert 0 < np.count_nonzero(state.c) <= 4


@pytest.mark.parametrize(
    ("K", "signs", "settings", "message"),
    [
        (np.eye(2), [1, 1], {"C": 1}, "two classes"),
        (np.eye(2, 3), [1, -1], {"C": 1}, r"shape \(B, B\)"),
        (np.eye(2), [1, -1], {"C": 0}, "C must be a positive"),
        (np.eye(2), [1, -1], {"C": 1, "tolerance": 0}, "tolerance must be"),
        (np.full((2, 2), np.inf), [1, -1], {"C": 1}, "not a finite"),
    ],
)
def test_bad_input_is_named(K, signs, settings, message):
    with pytest.raises(ValueError, match=message):
        smo.solve(K, signs, **settings)
