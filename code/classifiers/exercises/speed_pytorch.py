"""The checker for chapter 10's PyTorch exercise."""

import numpy as np
import torch

from classifiers.backpropagation import loss_and_gradient
from classifiers.datasets import spirals
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, Wrong, checker, expect
from classifiers.network import Network, new_network
from classifiers.pytorch.network import to_torch


@checker
def check_accumulate(accumulate: Function) -> None:
    """A batch's gradient, accumulated over micro-batches."""
    network = new_network([2, 3])
    X, labels = spirals(10, 3, noise=0.05, seed=0)
    first, second, last = (
        loss_and_gradient(network, X[rows], labels[rows])[1]
        for rows in (slice(0, 4), slice(4, 8), slice(8, 10))
    )
    total, short = first + second + last, "the short micro-batch"
    right = 0.4 * first + 0.4 * second + 0.2 * last
    mistakes = {
        "It leaves no gradient: call backward.": 0 * right,
        "It adds up the micro-batches' means.": total,
        f"It gives {short} too much weight.": total / 3,
        f"It weighs {short} as if it had `size` rows.": 0.4 * total,
        "It does not divide by the number of examples.": 10 * right,
        "It clears the gradient between micro-batches.": 0.2 * last,
        f"It drops {short}.": right - 0.2 * last,
    }
    _try_batch(accumulate, network, X, labels, 4, mistakes)
    mistakes = {"It adds to the old gradient: clear that first.": right + 1}
    _try_batch(accumulate, network, X, labels, 4, mistakes, old=1.0)
    for draw in draws(1):
        S, N, M = draw.count() + draw.count(0), draw.count(), draw.count(2)
        network = new_network([N, draw.count(), M], "tanh")
        X, labels = draw.numbers(S, N), draw.labels(S, M)
        size, old = draw.count(), draw.number()
        _try_batch(accumulate, network, X, labels, size, {}, old)


def _try_batch(
    accumulate: Function,
    network: Network,
    X: np.ndarray,
    labels: np.ndarray,
    size: int,
    mistakes: dict[str, np.ndarray],
    old: float = 0.0,
) -> None:
    model = to_torch(network)
    for p in model.parameters():
        p.grad = torch.full_like(p, old) if old else None
    waiting: list[int] = []  # each forward pass's rows, until a backward pass
    held = [0]

    def watch(_layer: object, _inputs: object, A: torch.Tensor) -> None:
        held.append(sum(waiting) + len(A))
        if A.requires_grad:
            waiting.append(len(A))
            A.register_hook(lambda _: waiting.clear())

    def gradient_left(X: np.ndarray, labels: np.ndarray, size: int) -> object:
        accumulate(model, torch.tensor(X), torch.tensor(labels), size)
        gradients = [
            torch.zeros_like(p) if p.grad is None else p.grad.detach()
            for p in model.parameters()
        ]
        return np.concatenate([g.numpy() for g in gradients], axis=None)

    model[0].register_forward_hook(watch)
    expect(
        gradient_left,
        {"X": X, "labels": labels, "size": size},
        loss_and_gradient(network, X, labels)[1],
        mistakes,
        tolerance=1e-6,
    )
    if max(held) > size:
        raise Wrong(
            f"With size {size}, it gave the model {max(held)} rows with no "
            "backward pass between them."
        )
