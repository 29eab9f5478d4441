"""Checkers for chapter 4's NumPy exercises."""

import numpy as np

from classifiers.activations import log_softmax
from classifiers.arrays import Array, Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    as_numbers,
    attempt,
    checker,
    expect,
    same,
)
from classifiers.exercises.showing import given, show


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
    for shift, cause in [
        ([1000, 1000], "an exponential overflows"),
        ([-1000, -1000], "every exponential of a row underflows"),
        ([1000, -1000], "each row is shifted by its own maximum"),
    ]:
        expect(
            log_sum_exp,
            {"Z": Z + np.array(shift)[:, None]},
            right + shift,
            otherwise=f"It fails far from zero. Check whether {cause}.",
        )
    expect(
        log_sum_exp,
        {"Z": np.array([[0.0, 1000.0, -1000.0]])},
        np.array([1000.0]),
        otherwise="It fails on a single row whose logits are far apart.",
    )
    for draw in draws():
        B, M = draw.count(), draw.count(2)
        Z = draw.choice([1, 10]) * draw.numbers(B, M)
        Z += draw.choice([0, 1000]) * draw.signs(B)[:, None]
        expect(log_sum_exp, {"Z": Z}, np.logaddexp.reduce(Z, axis=1))


def _parameters(
    from_clusters: Function, centers: Array, spread: float, priors: Array
) -> tuple[Array, Array, str]:
    """The reader's W and b, and a sentence that reports them."""
    case = {"centers": centers, "spread": spread, "priors": priors}
    answer = attempt(from_clusters, **case)
    report = f"Given {given(case)}, it returned {show(answer)}."
    is_pair = isinstance(answer, tuple | list) and len(answer) == 2
    W, b = map(as_numbers, answer) if is_pair else (None, None)
    if W is None or b is None:
        raise Wrong(f"It should return two arrays, W and b.\n{report}")
    if (W.shape, b.shape) != (centers.shape, priors.shape):
        raise Wrong(
            f"It returns shapes {W.shape} and {b.shape}, where "
            f"{centers.shape} and {priors.shape} belong.\n{report}"
        )
    return W, b, report


def _same_differences(answer: Array, right: Array) -> bool:
    """Whether they agree but for a shift that is common to all classes."""
    with np.errstate(all="ignore"):  # The answer may be infinite.
        return same(answer - answer[0], right - right[0])


@checker
def check_from_clusters(from_clusters: Function) -> None:
    """The W and b whose softmax is the posterior of Gaussian clusters."""
    centers = np.array([[1.0, 2.0], [-3.0, 0.0], [2.0, -2.0]])
    spread, priors = 3.0, np.array([0.5, 0.3, 0.2])
    lengths = (centers**2).sum(axis=1) / (2 * spread**2)
    b = np.log(priors) - lengths
    their_W, their_b, report = _parameters(
        from_clusters, centers, spread, priors
    )
    if not _same_differences(their_W, centers / spread**2):
        raise Wrong(
            "W is wrong. Expand the squared distance, divide by twice the "
            f"variance, and read off what multiplies x.\n{report}"
        )
    for diagnosis, bias in {
        "b leaves out the priors.": -lengths,
        "b needs the logarithms of the priors.": priors - lengths,
        "b leaves out the centers' squared lengths.": np.log(priors),
        "The squared lengths in b have the wrong sign.": b + 2 * lengths,
        "The squared lengths in b lack a factor of 1/2.": b - lengths,
    }.items():
        if _same_differences(their_b, bias):
            raise Wrong(f"W is right. {diagnosis}\n{report}")
    if not _same_differences(their_b, b):
        raise Wrong(
            "W is right. For b, collect the terms that do not contain x."
            f"\n{report}"
        )
    for draw in draws():
        M, N = draw.count(2), draw.count()
        centers, spread = draw.numbers(M, N), draw.positive()
        counts = 1 + draw.labels(M, 9)
        priors = counts / counts.sum()
        W = centers / spread**2
        b = np.log(priors) - (W * centers).sum(axis=1) / 2
        their_W, their_b, report = _parameters(
            from_clusters, centers, spread, priors
        )
        if not all(map(_same_differences, (their_W, their_b), (W, b))):
            raise Wrong(f"{report} One right answer is {show((W, b))}.")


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
        otherwise=(
            "It fails for large logits. Check whether an exponential "
            "overflows or underflows."
        ),
    )
    for draw in draws():
        B, M = draw.count(), draw.count(2)
        Z, labels = draw.numbers(B, M), draw.labels(B, M)
        epsilon = draw.choice([0.0, 0.05, 0.1, 0.5, 1.0])
        expect(
            smoothed_loss,
            {"Z": Z, "labels": labels, "epsilon": epsilon},
            _smoothed(Z, labels, epsilon),
        )
