"""A multilayer perceptron as lists of weights and biases (chapter 5)."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import keras
import numpy as np
import tensorflow as tf

from classifiers.arrays import Array, Integers, Seed
from classifiers.batches import minibatches
from classifiers.history import History
from classifiers.input_checks import (
    check_count,
    check_dataset,
    check_positive,
    check_sizes,
)

Variables = list[tf.Variable]
Step = Callable[..., tuple[tf.Tensor, tf.Tensor]]


def new_parameters(
    sizes: Sequence[int], seed: Seed, he: bool = False
) -> tuple[Variables, Variables]:
    """Random weights (n_out, n_in) and zero biases (n_out,), by layer."""
    check_sizes(sizes)
    rng = np.random.default_rng(seed)
    weights, biases = [], []
    for n_in, n_out in pairwise(sizes):
        std = np.sqrt(2 / n_in) if he else 1.0
        W = rng.normal(0, std, (n_out, n_in))
        weights.append(tf.Variable(W, dtype=tf.float32))
        biases.append(tf.Variable(tf.zeros(n_out)))
    return weights, biases


def forward(weights: Variables, biases: Variables, X: tf.Tensor) -> tf.Tensor:
    """The logits, shape (B, M), for X of shape (B, N)."""
    H = tf.cast(X, tf.float32)
    for W, b in zip(weights[:-1], biases[:-1], strict=True):
        H = tf.nn.relu(H @ tf.transpose(W) + b)
    return H @ tf.transpose(weights[-1]) + biases[-1]


def score(logits: tf.Tensor, labels: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
    """The mean cross-entropy and the accuracy, given labels (B,)."""
    labels = tf.cast(labels, tf.int64)
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits)
    right = tf.equal(tf.argmax(logits, axis=1), labels)
    return tf.reduce_mean(losses), tf.reduce_mean(tf.cast(right, tf.float32))


def make_step(weights: Variables, biases: Variables, rate: float) -> Step:
    """A function that takes one step of Adam on the batch it is given."""
    check_positive("rate", rate)
    optimizer = keras.optimizers.Adam(learning_rate=float(rate))
    theta = weights + biases  # One list, made of the two.

    def step(X: tf.Tensor, labels: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        with tf.GradientTape() as tape:
            loss, accuracy = score(forward(weights, biases, X), labels)
        gradients = tape.gradient(loss, theta)
        optimizer.apply_gradients(zip(gradients, theta, strict=True))
        return loss, accuracy

    return step


def train(
    step: Step,
    X: Array,
    labels: Integers,
    epochs: int,
    batch_size: int | None = None,
    seed: Seed = 0,
) -> History:
    """Call `step` on every batch. Record each epoch's loss and accuracy."""
    X, labels, size = _check_run(X, labels, epochs, batch_size)
    rng, history = np.random.default_rng(seed), History()
    for epoch in range(1, epochs + 1):
        batches = minibatches(len(X), size, rng)
        results = [step(X[rows], labels[rows]) for rows in batches]
        # A short batch counts for less in the epoch's mean.
        counts = [len(rows) for rows in batches]
        loss, accuracy = np.average(results, axis=0, weights=counts)
        history.record(epoch, loss=loss, accuracy=accuracy)
    return history


def _check_run(
    X: Array, labels: Integers, epochs: int, batch_size: int | None
) -> tuple[Array, Integers, int]:
    X, labels = check_dataset(X, labels, dtype=np.float32)
    size = len(X) if batch_size is None else batch_size
    check_count("epochs", epochs)
    check_count("batch_size", size)
    return X, labels, size
