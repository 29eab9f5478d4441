import numpy as np
import pytest
import torch
from scipy.special import log_softmax, logsumexp, softmax

from chapter_exercises import accepts, rejects
from classifiers.exercises.softmax import (
    check_from_clusters,
    check_log_sum_exp,
    check_smoothed_loss,
)
from classifiers.exercises.softmax_pytorch import check_probabilities
from classifiers.scaling import Standardizer


def shifted_by(choose, add_back=1):
    def log_sum_exp(Z):
        c = choose(Z) + np.zeros(len(Z))
        return add_back * c + np.log(np.exp(Z.T - c).sum(axis=0))

    return log_sum_exp


def test_log_sum_exp_from_libraries():
    accepts(check_log_sum_exp, lambda Z: logsumexp(Z, axis=1))
    accepts(check_log_sum_exp, lambda Z: np.logaddexp.reduce(Z.T))


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (shifted_by(lambda Z: 0), "overflows"),
        (shifted_by(lambda Z: Z.max(axis=1).clip(0)), "underflows"),
        (shifted_by(np.max), "its own maximum"),
        (shifted_by(lambda Z: Z.mean(axis=1)), "far apart"),
        (shifted_by(lambda Z: Z.max(axis=1), 0), "add the maximum back"),
        (lambda Z: logsumexp(Z, axis=0), "wrong axis"),
        (logsumexp, "all the rows at once"),
        (lambda Z: logsumexp(Z, axis=1, keepdims=True), "shape (2, 1)"),
    ],
)
def test_wrong_log_sum_exps(function, diagnosis):
    rejects(check_log_sum_exp, function, diagnosis)


def solver(power=2, prior=np.log, length=-0.5):
    def from_clusters(centers, spread, priors):
        W = centers / spread**power
        return W, prior(priors) + length * np.diag(W @ centers.T)

    return from_clusters


def test_clusters_may_be_measured_against_the_last_class():
    accepts(
        check_from_clusters,
        lambda *given: [part - part[-1] for part in solver()(*given)],
    )


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (solver(power=1), "W is wrong"),
        (solver(prior=lambda p: 0), "leaves out the priors"),
        (solver(prior=lambda p: p), "logarithms of the priors"),
        (solver(length=0), "leaves out the centers"),
        (solver(length=0.5), "wrong sign"),
        (solver(length=-1), "factor of 1/2"),
        (solver(length=7), "do not contain x"),
        (lambda centers, spread, priors: (centers.T, priors), "(2, 3)"),
        (lambda centers, spread, priors: centers, "two arrays"),
    ],
)
def test_wrong_clusters(function, diagnosis):
    rejects(check_from_clusters, function, diagnosis)


def pipeline(finish=lambda Z: Z.softmax(1), prepare=lambda s, X: s(X)):
    def probabilities(model, scale, X):
        inputs = torch.from_numpy(prepare(scale, X)).float()
        return finish(model(inputs)).detach().numpy()

    return probabilities


def test_probabilities_by_way_of_logarithms():
    accepts(check_probabilities, pipeline(lambda Z: Z.log_softmax(1).exp()))


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (pipeline(lambda Z: Z), "returns logits"),
        (pipeline(lambda Z: Z.argmax(1)), "returns labels"),
        (pipeline(lambda Z: Z.softmax(0)), "over the examples"),
        (pipeline(lambda Z: Z.softmax(1).softmax(1)), "twice"),
        (pipeline(lambda Z: Z.softmax(1).squeeze()), "shape (3,)"),
        (pipeline(prepare=lambda s, X: X), "does not standardize"),
        (pipeline(prepare=lambda s, X: Standardizer.fit(X)(X)), "X's own"),
        (lambda m, s, X: m(torch.tensor(s(X))), "weights are float32"),
        (
            lambda m, s, X: m(torch.tensor(s(X)).float()),
            "Not yet. It returns a",
        ),
    ],
)
def test_wrong_probabilities(function, diagnosis):
    rejects(check_probabilities, function, diagnosis)


def smoother(
    soften=lambda hot, e, M: (1 - e) * hot + e / M,
    log=lambda Z: log_softmax(Z, axis=1),
    reduce=lambda terms: -terms.sum(axis=1).mean(),
):
    def smoothed_loss(Z, labels, epsilon):
        M = Z.shape[1]
        return reduce(soften(np.eye(M)[labels], epsilon, M) * log(Z))

    return smoothed_loss


def test_smoothed_loss_by_torch_and_by_soft_labels():
    accepts(check_smoothed_loss, smoother())
    accepts(
        check_smoothed_loss,
        lambda Z, labels, epsilon: torch.nn.functional.cross_entropy(
            torch.tensor(Z), torch.tensor(labels), label_smoothing=epsilon
        ).item(),
    )


@pytest.mark.parametrize(
    ("function", "diagnosis"),
    [
        (smoother(lambda hot, e, M: hot), "ignores epsilon"),
        (smoother(lambda hot, e, M: hot + e / M), "by 1 - epsilon"),
        (smoother(lambda hot, e, M: (1 - e) * hot + e), "epsilon / M"),
        (
            smoother(lambda hot, e, M: np.where(hot, 1 - e, e / (M - 1))),
            "the true one too",
        ),
        (smoother(lambda hot, e, M: (1 - e) * hot + e / 3), "it returned"),
        (smoother(log=lambda Z: np.log(softmax(Z, axis=1))), "underflows"),
        (smoother(reduce=lambda terms: -terms.sum()), "take their mean"),
        (smoother(reduce=lambda terms: -terms.mean()), "Sum over the classes"),
        (smoother(reduce=lambda terms: terms.sum() / 2), "minus the log"),
    ],
)
def test_wrong_smoothed_losses(function, diagnosis):
    rejects(check_smoothed_loss, function, diagnosis)
