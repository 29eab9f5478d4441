"""Chapter 5's training in TensorFlow 1 style, with a graph and a session."""

from collections.abc import Sequence

import tensorflow as tf

from classifiers.arrays import Array, Integers, Seed
from classifiers.history import History
from classifiers.input_checks import check_dataset, check_positive
from classifiers.tensorflow.explicit import (
    forward,
    new_parameters,
    score,
    train,
)

v1 = tf.compat.v1


def train_in_session(
    sizes: Sequence[int],
    X: Array,
    labels: Integers,
    rate: float,
    epochs: int,
    seed: Seed,
) -> History:
    """Build a graph with new parameters, then train it on the full batch."""
    check_positive("rate", rate)
    X, labels = check_dataset(X, labels, sizes[-1], sizes[0])

    with tf.Graph().as_default() as graph:  # Nothing is computed in here.
        inputs = v1.placeholder(tf.float32, shape=[None, sizes[0]])
        targets = v1.placeholder(tf.int64, shape=[None])
        weights, biases = new_parameters(sizes, seed)
        loss, accuracy = score(forward(weights, biases, inputs), targets)
        adam = v1.train.AdamOptimizer(rate, epsilon=1e-7)  # Keras's epsilon
        update = adam.minimize(loss)
        initialize = v1.global_variables_initializer()

    with v1.Session(graph=graph) as session:

        def step(X: Array, labels: Integers) -> tuple[float, float]:
            feed = {inputs: X, targets: labels}
            return session.run([loss, accuracy, update], feed_dict=feed)[:2]

        session.run(initialize)
        return train(step, X, labels, epochs)
