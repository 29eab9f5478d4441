"""Training a network in NumPy (chapter 7)."""

import math
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers, Seed
from classifiers.backpropagation import Objective, loss_and_gradient
from classifiers.class_weights import check_class_weights, weighted_objective
from classifiers.datasets import Dataset
from classifiers.epochs import (
    check_training_data,
    check_weights,
    run_epochs,
    scores,
)
from classifiers.history import History
from classifiers.input_checks import check_between, check_count
from classifiers.lazy_rows import LazyRows
from classifiers.network import Network
from classifiers.optimizers import Optimizer, check_optimizer
from classifiers.regularization import (
    EarlyStopping,
    with_dropout,
    with_weight_decay,
)
from classifiers.sample_weights import check_sample_weights, objective_by_row


def train_epoch(
    network: Network,
    optimizer: Optimizer,
    X: Array,
    labels: Integers,
    batches: list[Integers],
    objective: Objective = loss_and_gradient,
) -> list[float]:
    """Take one step for each batch of row numbers, and return the losses."""
    losses = []
    for rows in batches:
        loss, gradient = objective(network, X[rows], labels[rows])
        optimizer.step(network.theta, gradient)
        losses.append(loss)
    return losses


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
    dropout: float = 0.0,
    class_weights: ArrayLike | None = None,
    patience: int | None = None,
    sample_weights: ArrayLike | None = None,
) -> History:
    """Train the network in place, and return the history of the run.

    Without a `batch_size`, each step uses all of X. The `seed` decides the
    batches. `watch` names datasets to score after each epoch: with
    ``{"validation": (X, labels)}`` the history gains ``validation_loss`` and
    ``validation_accuracy``. With `patience`, training stops after that many
    epochs without a lower validation loss, and restores the best weights.
    `sample_weights` (B,) are divided by their mean, and then multiply the
    examples' losses.
    """
    X, labels = check_training_data(network, X, labels)
    check_optimizer(optimizer)
    check_between("weight_decay", weight_decay, 0, math.inf)
    check_between("dropout", dropout, 0, 1)
    watch = watch or {}
    rng = np.random.default_rng(seed)

    objective: Objective = loss_and_gradient
    targets = labels
    if class_weights is not None:
        class_weights = check_class_weights(class_weights, network)
        objective = weighted_objective(class_weights)
    if sample_weights is not None:
        weights = check_sample_weights(sample_weights, labels, X.dtype)
        if class_weights is not None:
            weights *= class_weights[labels]
        objective = objective_by_row(labels, weights)
        targets = np.arange(len(X))
    if dropout:
        # The masks have their own generator, so the batches stay the same.
        objective = with_dropout(objective, float(dropout), rng.spawn(1)[0])
    if weight_decay:
        objective = with_weight_decay(objective, weight_decay)

    stopping = None
    if patience is not None:
        check_count("patience", patience)
        if "validation" not in watch:
            raise ValueError('patience needs watch={"validation": ...}')
        stopping = EarlyStopping(network, patience)

    in_row_order = isinstance(X, np.ndarray) and X.flags.c_contiguous

    def one_epoch(batches: list[Any]) -> list[float]:
        if len(batches) == 1 and in_row_order:
            batches = [slice(None)]  # A view of X, where row numbers copy it.
        return train_epoch(
            network, optimizer, cast(Array, X), targets, batches, objective
        )

    with np.errstate(all="ignore"):  # Overflow is reported as Diverged.
        history = run_epochs(
            one_epoch,
            len(X),
            epochs=epochs,
            batch_size=batch_size,
            seed=rng,
            measure=lambda: scores(network, watch),
            stop=stopping.should_stop if stopping else None,
        )
    if stopping:
        stopping.restore()
    check_weights(network)
    return history
