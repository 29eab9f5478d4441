"""Training a network in TensorFlow, compiled by XLA (chapters 9 and 10)."""

import math
import threading
from collections.abc import Callable, Iterator, Mapping
from itertools import count, groupby

import numpy as np
import tensorflow as tf
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers, Seed
from classifiers.datasets import Dataset
from classifiers.epochs import (
    check_training_data,
    check_weights,
    fresh_scores,
    run_epochs,
)
from classifiers.history import History
from classifiers.input_checks import check_between
from classifiers.lazy_rows import LazyRows, Rows
from classifiers.network import Network
from classifiers.optimizers import Optimizer
from classifiers.porting import activation_name, recipe
from classifiers.sample_weights import check_sample_weights
from classifiers.tensorflow.network import copy_weights
from classifiers.tensorflow.program import cached_program

#: Full-batch epochs are grouped into calls of about this many rows in all.
ROWS_PER_CALL = 2**20

#: `LazyRows` are made for each call, about this many numbers at once.
ENTRIES_PER_CALL = 2**18


def to_tensor(X: Array) -> tf.Tensor:
    """Convert X to a tensor with one copy (`tf.constant` makes two)."""
    # TensorFlow can use NumPy's memory only from a multiple of 64 bytes.
    memory = np.empty(X.nbytes + 64, np.uint8)
    aligned = np.ndarray(X.shape, X.dtype, memory, -memory.ctypes.data % 64)
    aligned[:] = X
    shared = tf.experimental.dlpack.from_dlpack(aligned.__dlpack__())
    return tf.identity(shared)  # This moves it to a GPU, if there is one.


def feed(
    steps: Callable[..., tf.Tensor], X: Rows, targets: Integers
) -> Callable[[Integers, Array], list[float]]:
    """Make a function that runs the compiled `steps` on this dataset.

    It takes batches of row numbers and their learning rates, and returns
    the loss of each batch.
    """
    if not isinstance(X, LazyRows):
        data = to_tensor(X), tf.constant(targets, tf.int32)
        return lambda rows, rates: steps(*data, rows, rates).numpy().tolist()

    def in_pieces(batches: Integers, rates: Array) -> list[float]:
        together = max(1, ENTRIES_PER_CALL // (batches.shape[1] * X.shape[1]))
        losses = []
        for start in range(0, len(batches), together):
            piece = slice(start, start + together)
            rows = batches[piece].ravel()
            places = np.arange(len(rows), dtype=np.int32)
            run = feed(steps, X[rows], targets[rows])
            losses += run(places.reshape(-1, batches.shape[1]), rates[piece])
        return losses

    return in_pieces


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
    sample_weights: ArrayLike | None = None,
) -> History:
    """Train like `classifiers.training.train`, but with TensorFlow.

    The NumPy network is trained in place. The NumPy optimizer gives only its
    settings, so every call starts with no state from earlier steps. The first
    call compiles the steps. A later call that differs only in its weights,
    seed, learning rate, schedule or strength of decay reuses them.
    """
    X, labels = check_training_data(network, X, labels)
    check_between("weight_decay", weight_decay, 0, math.inf)
    plan = recipe(optimizer)

    program = cached_program(
        threading.get_ident(),
        network.sizes,
        activation_name(network),
        X.dtype.name,
        plan.name,
        weight_decay > 0,
        sample_weights is not None,
        **plan.settings,
    )
    program.restart(network, float(weight_decay))
    targets = labels
    if sample_weights is not None:
        weights = check_sample_weights(sample_weights, labels, X.dtype)
        program.labels.assign(labels)
        program.sample_weights.assign(weights)
        targets = np.arange(len(X))
    run = feed(program.steps, X, targets)
    rates = (plan.rate * plan.schedule(t) for t in count())

    def take_steps(batches: list[Integers]) -> list[float]:
        losses = []
        # XLA needs batches of one size, so a short last one goes by itself.
        for _, group in groupby(batches, len):
            rows = np.array(list(group), np.int32)
            next_rates = np.fromiter(rates, X.dtype, len(rows))
            losses += run(rows, next_rates)
        return losses

    def full_batch_losses() -> Iterator[float]:
        together = max(1, ROWS_PER_CALL // len(X))
        for done in range(0, epochs, together):
            steps = min(together, epochs - done)
            yield from take_steps([np.arange(len(X))] * steps)

    ahead = full_batch_losses()

    def train_epoch(batches: list[Integers]) -> list[float]:
        # Full-batch epochs are all alike. Unless the weights are needed in
        # between, many of them can share the cost of one call.
        if len(batches) == 1 and not watch:
            return [next(ahead)]
        return take_steps(batches)

    def refresh() -> None:
        copy_weights(program.model, network)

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
