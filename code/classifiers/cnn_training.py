"""Training a convolutional network in NumPy (chapter 19)."""

from functools import partial
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers, Seed
from classifiers.backpropagation import Objective
from classifiers.cnn import CNN, check_images, forward
from classifiers.convolution_layer import input_gradient, parameter_gradients
from classifiers.epochs import check_weights, run_epochs
from classifiers.history import History
from classifiers.input_checks import check_training_labels
from classifiers.losses import cross_entropy, cross_entropy_gradient
from classifiers.network import Network
from classifiers.optimizers import Optimizer, check_optimizer
from classifiers.pooling import max_pool_gradient
from classifiers.training import train_epoch


def loss_and_gradient(
    cnn: CNN, X: Array, labels: Integers
) -> tuple[float, Array]:
    """The cross-entropy on a batch, and its gradient, laid out like theta."""
    *convolutions, (W, _) = cnn.layers
    Z, states, maps = forward(cnn, X)
    delta = cross_entropy_gradient(Z, labels)
    pieces = [delta.T @ states[-1].reshape(len(X), -1), delta.sum(axis=0)]
    dH: Array = (delta @ W).reshape(states[-1].shape)
    for v, (filters, _) in reversed(list(enumerate(convolutions))):
        delta = max_pool_gradient(maps[v], dH) * (maps[v] > 0)
        dW, db = parameter_gradients(states[v], filters, delta, cnn.padding)
        pieces = [dW, db, *pieces]
        if v > 0:
            dH = input_gradient(states[v], filters, delta, cnn.padding)
    return cross_entropy(Z, labels), np.concatenate(pieces, axis=None)


def train_cnn(
    cnn: CNN,
    X: ArrayLike,
    labels: ArrayLike,
    optimizer: Optimizer,
    *,
    epochs: int,
    batch_size: int = 50,
    seed: Seed = 0,
) -> History:
    """Train the CNN in place on images (B, C, H, W), and return the history.

    The `seed` decides the batches. The pixels should be scaled to about the
    range from 0 to 1.
    """
    X = check_images(cnn, X).astype(cnn.theta.dtype, copy=False)
    labels = check_training_labels(labels, len(X), cnn.shapes[-1][0])
    check_optimizer(optimizer)
    # Chapter 7's loop needs only a theta, and an objective that fits it.
    model, objective = cast(Network, cnn), cast(Objective, loss_and_gradient)
    with np.errstate(all="ignore"):  # Overflow is reported as Diverged.
        history = run_epochs(
            partial(
                train_epoch, model, optimizer, X, labels, objective=objective
            ),
            len(X),
            epochs=epochs,
            batch_size=batch_size,
            seed=seed,
        )
    check_weights(model)
    return history
