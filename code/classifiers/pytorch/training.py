"""Training a network in PyTorch, on any device (chapters 9 and 10)."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import cache

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn, optim

from classifiers.arrays import Integers, Seed
from classifiers.datasets import Dataset
from classifiers.epochs import (
    check_training_data,
    check_weights,
    fresh_scores,
    run_epochs,
)
from classifiers.history import History
from classifiers.input_checks import check_between
from classifiers.lazy_rows import LazyRows
from classifiers.network import Network
from classifiers.optimizers import Optimizer
from classifiers.porting import recipe
from classifiers.pytorch.network import copy_weights, linear_layers, to_torch
from classifiers.pytorch.optimizers import build_optimizer
from classifiers.sample_weights import check_sample_weights
from classifiers.schedules import constant

Loss = Callable[[Tensor, Tensor], Tensor]


def train_step(
    model: nn.Module,
    optimizer: optim.Optimizer,
    X: Tensor,
    labels: Tensor,
    loss_function: Loss = nn.functional.cross_entropy,
) -> Tensor:
    """Take one step on a batch, and return the loss from before the step."""
    optimizer.zero_grad()
    loss = loss_function(model(X), labels)
    loss.backward()
    optimizer.step()
    return loss.detach()


def loss_by_row(labels: Tensor, weights: Tensor) -> Loss:
    """Make a weighted cross-entropy that takes logits and row numbers."""

    def weighted(logits: Tensor, rows: Tensor) -> Tensor:
        losses = nn.functional.cross_entropy(
            logits, labels[rows], reduction="none"
        )
        return (weights[rows] * losses).mean()

    return weighted


def with_weight_decay(
    model: nn.Module,
    strength: float,
    loss_function: Loss = nn.functional.cross_entropy,
) -> Loss:
    """Add the L2 penalty ``strength / 2 * sum(w**2)`` to a loss function."""
    weights = [layer.weight for layer in linear_layers(model)]

    def penalized(logits: Tensor, labels: Tensor) -> Tensor:
        squares = sum(W.ravel() @ W.ravel() for W in weights)
        return loss_function(logits, labels) + strength / 2 * squares

    return penalized if strength else loss_function


def train(
    network: Network,
    X: ArrayLike | LazyRows,
    labels: ArrayLike,
    optimizer: Optimizer,
    *,
    epochs: int,
    batch_size: int | None = None,
    seed: Seed = 0,
    watch: Mapping[str, Dataset] | None = None,
    weight_decay: float = 0.0,
    device: str | torch.device = "cpu",
    sample_weights: ArrayLike | None = None,
) -> History:
    """Train like `classifiers.training.train`, but with PyTorch.

    The NumPy network is trained in place. The NumPy optimizer gives only its
    settings, so every call starts with no state from earlier steps. The model
    and the whole dataset are moved to `device`. If X is a `LazyRows`, its
    rows are moved one batch at a time.
    """
    X, labels = check_training_data(network, X, labels)
    check_between("weight_decay", weight_decay, 0, math.inf)
    plan = recipe(optimizer)

    model = to_torch(network).to(device)
    rule = build_optimizer(model, plan)
    scheduler = None
    if plan.schedule is not constant:
        scheduler = optim.lr_scheduler.LambdaLR(rule, plan.schedule)

    def tensor(array: np.ndarray) -> Tensor:
        # PyTorch shares an array's memory only if it is in order and writable.
        shareable = np.require(array, None, ["C", "W"])
        return torch.as_tensor(shareable, device=device)

    inputs = X if isinstance(X, LazyRows) else tensor(X)
    targets = tensor(labels)
    loss_function: Loss = nn.functional.cross_entropy
    if sample_weights is not None:
        weights = check_sample_weights(sample_weights, labels, X.dtype)
        loss_function = loss_by_row(targets, tensor(weights))
        targets = tensor(np.arange(len(X)))
    loss_function = with_weight_decay(model, weight_decay, loss_function)

    def features(rows: Tensor) -> Tensor:
        if isinstance(inputs, LazyRows):
            return tensor(inputs[rows.cpu().numpy()])
        return inputs.index_select(0, rows)

    @cache
    def all_features() -> Tensor:
        # A copy, since PyTorch's rounding depends on how memory is aligned.
        return features(torch.arange(len(X), device=device))

    def fetch(batches: list[Integers]) -> Iterator[tuple[Tensor, Tensor]]:
        if len(batches) == 1:  # A full batch is the same in every epoch.
            yield all_features(), targets
            return
        order = torch.as_tensor(np.concatenate(batches), device=device)
        for rows in order.split([len(batch) for batch in batches]):
            yield features(rows), targets.index_select(0, rows)

    def train_epoch(batches: list[Integers]) -> list[float]:
        losses = []
        for data in fetch(batches):
            losses.append(train_step(model, rule, *data, loss_function))
            if scheduler:
                scheduler.step()
        return torch.stack(losses).tolist()  # Wait for the device only here.

    def refresh() -> None:
        copy_weights(model, network)

    history = run_epochs(
        train_epoch,
        len(X),
        epochs=epochs,
        batch_size=batch_size,
        seed=seed,
        measure=lambda: fresh_scores(network, watch, refresh),
    )
    refresh()
    check_weights(network)
    return history
