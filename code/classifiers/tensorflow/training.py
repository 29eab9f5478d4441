"""Training a network in TensorFlow, compiled by XLA (chapters 9 and 10)."""

import math
import threading
from collections.abc import Iterator, Mapping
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
from classifiers.network import Network
from classifiers.optimizers import Optimizer
from classifiers.porting import activation_name, recipe
from classifiers.tensorflow.network import copy_weights
from classifiers.tensorflow.program import cached_program

#: Full-batch epochs are grouped into calls of about this many rows in all.
ROWS_PER_CALL = 2**20


def to_tensor(X: Array) -> tf.Tensor:
    """A tensor from one copy of X, where `tf.constant` makes two."""
    # TensorFlow can use NumPy's memory only from a multiple of 64 bytes.
    memory = np.empty(X.nbytes + 64, np.uint8)
    aligned = np.ndarray(X.shape, X.dtype, memory, -memory.ctypes.data % 64)
    aligned[:] = X
    shared = tf.experimental.dlpack.from_dlpack(aligned.__dlpack__())
    return tf.identity(shared)  # This moves it to a GPU, if there is one.


def train(
    network: Network,
    X: ArrayLike,
    labels: ArrayLike,
    optimizer: Optimizer,
    *,
    epochs: int,
    batch_size: int | None = None,
    seed: Seed = 0,
    watch: Mapping[str, Dataset] | None = None,
    weight_decay: float = 0.0,
) -> History:
    """`classifiers.training.train`, with the steps taken by TensorFlow.

    The NumPy network is trained in place. The NumPy optimizer gives only its
    settings, so every call starts with no state from earlier steps. The first
    call compiles. One that differs only in its weights, seed, learning rate,
    schedule or strength of decay does not compile again.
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
        **plan.settings,
    )
    program.restart(network, float(weight_decay))
    data = to_tensor(X), tf.constant(labels, tf.int32)
    rates = (plan.rate * plan.schedule(t) for t in count())

    def take_steps(batches: list[Integers]) -> list[float]:
        losses = []
        # XLA needs batches of one size, so a short last one goes by itself.
        for _, group in groupby(batches, len):
            rows = np.array(list(group), np.int32)
            next_rates = np.fromiter(rates, X.dtype, len(rows))
            losses += program.steps(*data, rows, next_rates).numpy().tolist()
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
