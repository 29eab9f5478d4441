"""Compiled steps that are kept from one run to the next (chapter 10)."""

from functools import lru_cache
from typing import Any

import tensorflow as tf

from classifiers.network import Network
from classifiers.tensorflow.network import build_model, keras_weights
from classifiers.tensorflow.optimizers import OPTIMIZERS
from classifiers.tensorflow.steps import (
    Loss,
    compile_steps,
    cross_entropy,
    loss_by_row,
    with_weight_decay,
)


class Program:
    """A model, its optimizer and their compiled steps, for many runs."""

    def __init__(
        self,
        sizes: tuple[int, ...],
        activation: str,
        dtype: str,
        rule: str,
        decays: bool,
        weighted: bool = False,
        **settings: float,
    ) -> None:
        self.model = build_model(sizes, activation, dtype)
        self.optimizer = OPTIMIZERS[rule](self.model.weights, 0.0, **settings)
        self.weight_decay = tf.Variable(0, dtype=dtype)
        self.labels = tf.Variable([], dtype="int64", shape=[None])
        self.sample_weights = tf.Variable([], dtype=dtype, shape=[None])
        loss: Loss = cross_entropy
        if weighted:
            loss = loss_by_row(self.labels, self.sample_weights)
        if decays:
            loss = with_weight_decay(self.model, self.weight_decay, loss)
        self.steps = compile_steps(self.model, self.optimizer, loss)

    def restart(self, network: Network, weight_decay: float) -> None:
        """Take the network's weights, and forget any earlier run."""
        self.model.set_weights(keras_weights(network))
        self.weight_decay.assign(weight_decay)
        for variable in self.optimizer.variables:
            variable.assign(tf.zeros_like(variable))


@lru_cache(maxsize=8)
def cached_program(thread: int, *design: Any, **settings: Any) -> Program:
    """Compiling is slow, so programs are kept. Threads must not share one."""
    return Program(*design, **settings)
