import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import softmax
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss

from classifiers import calibration
from classifiers.datasets import GaussianClusters

CLUSTERS = GaussianClusters(np.eye(3), 1)
X, LABELS = CLUSTERS.sample(3000, seed=0)
Y = CLUSTERS.posterior(X)


@pytest.mark.parametrize("seed", range(10))
def test_bins_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    p = rng.integers(21, size=15) / 20  # ties, edges and empty bins
    happened = np.arange(15) % 2
    bins = calibration.reliability_bins(p, happened)
    used = bins.counts > 0
    np.testing.assert_allclose(
        (bins.observed[used], bins.forecast[used]),
        calibration_curve(happened, p, n_bins=10, strategy="uniform"),
    )
    assert bins.counts.sum() == 15 and np.isnan(bins.observed[~used]).all()
    observed, forecast = calibration_curve(
        happened, p, n_bins=10, strategy="uniform"
    )
    assert calibration.expected_calibration_error(
        p, happened
    ) == pytest.approx(
        np.average(abs(observed - forecast), weights=bins.counts[used])
    )


@pytest.mark.parametrize("labels", [LABELS, LABELS % 2])
def test_brier_score_matches_scikit_learn(labels):
    peer = brier_score_loss(labels, Y, labels=range(3))
    assert calibration.brier_score(Y, labels) == pytest.approx(peer)


@pytest.mark.parametrize("stretch", [0.2, 1, 9])
def test_temperature_undoes_a_stretch(stretch):
    Z = stretch * np.log(Y)
    peer = minimize_scalar(
        lambda T: log_loss(LABELS, softmax(Z / T, axis=1)),
        bounds=(stretch / 2, stretch * 2),
    )
    T = calibration.fit_temperature(Z, LABELS)
    assert pytest.approx(peer.x, rel=1e-3) == T
    assert pytest.approx(stretch, rel=0.1) == T


def test_no_temperature_is_invented():
    with pytest.raises(ValueError, match="no mistake"):
        calibration.fit_temperature(np.log(Y), Y.argmax(axis=1))
    with pytest.raises(ValueError, match="guessing"):
        calibration.fit_temperature(-np.log(Y), LABELS)


@pytest.mark.parametrize("value", [0, 0.1, -7])
def test_equal_logits_are_a_guess(value):
    with pytest.raises(ValueError, match="guessing"):
        calibration.fit_temperature(np.full(Y.shape, value), LABELS)


def test_a_tie_is_not_called_right():
    with pytest.raises(ValueError, match="apart from ties"):
        calibration.fit_temperature([[0, 0], [0, 1]], [1, 1])


@pytest.mark.parametrize("size", [1e-7, 4, 1e8])
def test_temperature_has_a_closed_form_at_any_scale(size):
    T = calibration.fit_temperature([[0, size]] * 4, [1, 1, 1, 0])
    assert pytest.approx(size / np.log(3), rel=1e-9) == T


def test_shifted_priors_give_the_new_posterior():
    old, new = [0.2, 0.3, 0.5], [0.8, 0.15, 0.05]
    before, after = (
        GaussianClusters(np.eye(3), 1, priors).posterior(X)
        for priors in (old, new)
    )
    np.testing.assert_allclose(
        calibration.shift_priors(before, old, new), after
    )


def test_logits_are_not_taken_for_probabilities():
    with pytest.raises(ValueError, match="not a probability"):
        calibration.brier_score(np.log(Y), LABELS)
    with pytest.raises(ValueError, match="adds up to"):
        calibration.brier_score(Y / 2, LABELS)
    with pytest.raises(ValueError, match="3 is not a probability"):
        calibration.reliability_bins([0.5, 3], [0, 1])
