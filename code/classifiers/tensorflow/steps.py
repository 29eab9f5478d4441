"""One training step, and many steps compiled together (chapters 9 and 10)."""

from __future__ import annotations

from collections.abc import Callable

import keras
import tensorflow as tf

from classifiers.tensorflow.optimizers import SGD

Loss = Callable[[tf.Tensor, tf.Tensor], tf.Tensor]


def cross_entropy(labels: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
    """The mean loss of a batch. In TensorFlow the labels come first."""
    losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits)
    return tf.reduce_mean(losses)


def train_step(
    model: keras.Model,
    optimizer: SGD | keras.Optimizer,
    X: tf.Tensor,
    labels: tf.Tensor,
    loss_function: Loss = cross_entropy,
) -> tf.Tensor:
    """Take one step on a batch, and return the loss from before the step."""
    variables = model.trainable_variables
    with tf.GradientTape() as tape:
        loss = loss_function(labels, model(X))
    gradients = tape.gradient(loss, variables)
    optimizer.apply_gradients(zip(gradients, variables, strict=True))
    return loss


def loss_by_row(labels: tf.Variable, weights: tf.Variable) -> Loss:
    """Make a weighted cross-entropy that takes row numbers and logits."""

    def weighted(rows: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(
            tf.gather(labels, rows), logits
        )
        return tf.reduce_mean(tf.gather(weights, rows) * losses)

    return weighted


def with_weight_decay(
    model: keras.Model,
    strength: tf.Variable,
    loss_function: Loss = cross_entropy,
) -> Loss:
    """Add the L2 penalty ``strength / 2 * sum(w**2)`` to a loss function."""

    def penalized(labels: tf.Tensor, logits: tf.Tensor) -> tf.Tensor:
        halves = [tf.nn.l2_loss(layer.kernel) for layer in model.layers]
        return loss_function(labels, logits) + strength * tf.add_n(halves)

    return penalized


def compile_steps(
    model: keras.Model, optimizer: SGD, loss_function: Loss = cross_entropy
) -> Callable[..., tf.Tensor]:
    """A compiled function that takes a step for each row of `batches`."""
    dtype = optimizer.rate.dtype
    signature = [
        tf.TensorSpec(model.input_shape, dtype),  # X (B, N)
        tf.TensorSpec([None], tf.int32),  # labels (B,)
        tf.TensorSpec([None, None], tf.int32),  # batches (steps, S)
        tf.TensorSpec([None], dtype),  # rates (steps,)
    ]

    @tf.function(input_signature=signature, jit_compile=True)
    def steps(
        X: tf.Tensor, labels: tf.Tensor, batches: tf.Tensor, rates: tf.Tensor
    ) -> tf.Tensor:
        losses = tf.TensorArray(dtype, size=len(batches))
        for t in tf.range(len(batches)):  # This loop is part of the graph.
            optimizer.rate.assign(rates[t])
            batch = tf.gather(X, batches[t]), tf.gather(labels, batches[t])
            loss = train_step(model, optimizer, *batch, loss_function)
            losses = losses.write(t, loss)
        return losses.stack()

    return steps
