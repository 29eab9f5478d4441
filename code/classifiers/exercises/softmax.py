"""Checkers for chapter 4's NumPy exercises."""

import numpy as np

from classifiers.activations import log_softmax, softmax
from classifiers.arrays import Array, Integers
from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
    same,
)


@checker
def check_log_sum_exp(log_sum_exp: Function) -> None:
    """The logarithm of each row's sum of exponentials, at any size."""
    Z = np.array([[2.0, 1.0, -1.0], [0.0, 3.0, 3.0]])
    right = np.log(np.exp(Z).sum(axis=1))
    expect(
        log_sum_exp,
        {"Z": Z},
        right,
        {
            "It sums over the wrong axis.": np.log(np.exp(Z).sum(axis=0)),
            "It sums over all the rows at once.": np.log(np.exp(Z).sum()),
            "It forgets to add the maximum back.": right - Z.max(axis=1),
            "It returns only the maximum.": Z.max(axis=1),
        },
    )
    for shift, diagnosis in [
        ([1000, 1000], "It overflows for large logits."),
        ([-1000, -1000], "It underflows when every logit is very negative."),
        ([1000, -1000], "Each row must be shifted by its own maximum."),
    ]:
        moved = Z + np.array(shift)[:, None]
        expect(log_sum_exp, {"Z": moved}, right + shift, otherwise=diagnosis)
    expect(
        log_sum_exp,
        {"Z": np.array([[1000.0, 0.0, -1000.0]])},
        np.array([1000.0]),
        otherwise="It fails when a row's logits are far apart.",
    )


@checker
def check_from_clusters(from_clusters: Function) -> None:
    """The W and b whose softmax is the posterior of Gaussian clusters."""
    centers = np.array([[1.0, 2.0], [-3.0, 0.0], [2.0, -2.0]])
    spread, priors = 3.0, np.array([0.5, 0.3, 0.2])
    W = centers / spread**2
    lengths = (centers**2).sum(axis=1) / (2 * spread**2)
    b = np.log(priors) - lengths

    answer = attempt(
        from_clusters, centers=centers, spread=spread, priors=priors
    )
    try:
        their_W, their_b = (np.asarray(part, float) for part in answer)
    except (TypeError, ValueError):
        raise Wrong("It should return two arrays, W and b.") from None
    if (their_W.shape, their_b.shape) != (W.shape, b.shape):
        raise Wrong(
            f"For 3 centers in the plane it returns shapes {their_W.shape} "
            f"and {their_b.shape}, where (3, 2) and (3,) belong."
        )

    # Only differences between classes matter, so any common shift is right.
    if not same(their_W - their_W[0], W - W[0]):
        raise Wrong(
            "W is wrong. Expand the squared distance, divide by twice the "
            "variance, and read off what multiplies x."
        )
    for bias, diagnosis in [
        (b, ""),
        (-lengths, "b leaves out the priors."),
        (priors - lengths, "b needs the logarithms of the priors."),
        (np.log(priors), "b leaves out the centers' squared lengths."),
        (b + 2 * lengths, "The squared lengths in b have the wrong sign."),
        (b - lengths, "The squared lengths in b lack a factor of 1/2."),
    ]:
        if same(softmax(their_b[None]), softmax(bias[None])):
            if diagnosis:
                raise Wrong(f"W is right. {diagnosis}")
            return
    raise Wrong("W is right. For b, collect the terms that do not contain x.")


def _smoothed(Z: Array, labels: Integers, epsilon: float) -> float:
    """The mean cross-entropy of logits Z against smoothed labels."""
    losses = -log_softmax(Z)
    true = losses[np.arange(len(Z)), labels]
    return float((1 - epsilon) * true.mean() + epsilon * losses.mean())


@checker
def check_smoothed_loss(smoothed_loss: Function) -> None:
    """The mean cross-entropy with label smoothing."""
    Z = np.array([[2.0, 1.0, -1.0], [0.0, 3.0, 4.0]])
    labels, epsilon = np.array([1, 2]), 0.3
    right, hard = _smoothed(Z, labels, epsilon), _smoothed(Z, labels, 0)
    uniform = _smoothed(Z, labels, 1)
    expect(
        smoothed_loss,
        {"Z": Z, "labels": labels, "epsilon": epsilon},
        right,
        {
            "It ignores epsilon.": hard,
            "The loss is minus the logarithm.": -right,
            "It sums over the examples; take their mean.": 2 * right,
            "Sum over the classes, and average over the examples.": right / 3,
            "Divide epsilon among all M classes, the true one too.": (
                _smoothed(Z, labels, epsilon * 3 / 2)
            ),
            "Each class gets epsilon / M, not epsilon.": (
                right + 2 * epsilon * uniform
            ),
            "Multiply the one-hot vector by 1 - epsilon.": (
                right + epsilon * hard
            ),
        },
    )
    expect(
        smoothed_loss,
        {"Z": 1000 * Z, "labels": labels, "epsilon": epsilon},
        _smoothed(1000 * Z, labels, epsilon),
        otherwise="It overflows or underflows for large logits.",
    )
    rng = np.random.default_rng(0)
    for _ in range(30):
        B, M = rng.integers(1, 7), rng.integers(2, 7)
        Z, labels = rng.normal(0, 5, (B, M)), rng.integers(M, size=B)
        epsilon = float(rng.choice([0, 0.05, 0.1, 0.5, 1]))
        expect(
            smoothed_loss,
            {"Z": Z, "labels": labels, "epsilon": epsilon},
            _smoothed(Z, labels, epsilon),
        )
