"""The loop over epochs, which NumPy, PyTorch and TensorFlow all share."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Integers, Seed
from classifiers.batches import minibatches
from classifiers.datasets import Dataset
from classifiers.history import Diverged, History
from classifiers.input_checks import (
    check_count,
    check_dataset,
    check_features,
    check_training_labels,
)
from classifiers.lazy_rows import LazyRows, Rows
from classifiers.losses import cross_entropy
from classifiers.metrics import accuracy
from classifiers.network import Network, logits


def check_training_data(
    network: Network, X: ArrayLike | LazyRows, labels: ArrayLike
) -> tuple[Rows, Integers]:
    """The dataset, checked against the network and in its precision."""
    inputs, *_, classes = network.sizes
    if isinstance(X, LazyRows):
        check_features(X[:1], inputs)
        if X.dtype != network.theta.dtype:
            raise ValueError(
                f"X is {X.dtype}, but the network is {network.theta.dtype}"
            )
        return X, check_training_labels(labels, len(X), classes)
    return check_dataset(X, labels, classes, inputs, network.theta.dtype)


def run_epochs(
    train_epoch: Callable[[list[Integers]], Sequence[float]],
    rows: int,
    *,
    epochs: int,
    batch_size: int | None,
    seed: Seed,
    measure: Callable[[], dict[str, float]] = dict,
    stop: Callable[[History], bool] | None = None,
) -> History:
    """Hand each epoch's batches to `train_epoch`, and record its losses.

    An epoch's "loss" is the mean over its examples, each as it stood just
    before its batch's step. `measure` gives further columns after the epoch.
    """
    check_count("epochs", epochs)
    size = rows if batch_size is None else batch_size
    check_count("batch_size", size)
    rng = np.random.default_rng(seed)
    history = History()
    for epoch in range(1, epochs + 1):
        batches = minibatches(rows, size, rng)
        losses = train_epoch(batches)
        history.step_losses += losses
        total = sum(
            loss * len(batch)
            for loss, batch in zip(losses, batches, strict=True)
        )
        history.record(epoch, loss=total / rows, **measure())
        if stop and stop(history):
            break
    return history


def scores(network: Network, watch: Mapping[str, Dataset]) -> dict[str, float]:
    """The loss and accuracy on each dataset, under its name."""
    values = {}
    for name, (X, labels) in watch.items():
        Z = logits(network, X)
        values[f"{name}_loss"] = cross_entropy(Z, labels)
        values[f"{name}_accuracy"] = accuracy(Z.argmax(axis=1), labels)
    return values


def fresh_scores(
    network: Network,
    watch: Mapping[str, Dataset] | None,
    refresh: Callable[[], None],
) -> dict[str, float]:
    """`scores`, after `refresh` has copied a framework's weights back."""
    if not watch:
        return {}
    refresh()
    with np.errstate(all="ignore"):  # Overflow is reported as Diverged.
        return scores(network, watch)


def check_weights(network: Network) -> None:
    """Catch a last step that diverged, which no recorded loss can show."""
    if not np.isfinite(network.theta).all():
        raise Diverged("the last step left weights that are not finite")
