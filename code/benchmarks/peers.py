"""The training workloads, and other libraries' ways of doing them."""

import warnings
from itertools import pairwise
from typing import NamedTuple

import keras
import numpy as np
import tensorflow as tf
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.stopwatch import Job
from classifiers.arrays import Array, Integers
from classifiers.pytorch.network import build_model as torch_model
from classifiers.tensorflow.network import build_model as keras_model

RATE = 0.001


class Workload(NamedTuple):
    """A ReLU network trained by Adam on float32 data."""

    sizes: tuple[int, ...]
    rows: int
    batch: int
    epochs: int


def scikit_learn(work: Workload, X: Array, labels: Integers) -> Job:
    """`MLPClassifier`, with no penalty and no early stop."""
    model = MLPClassifier(
        work.sizes[1:-1],
        alpha=0,
        batch_size=work.batch,
        learning_rate_init=RATE,
        max_iter=work.epochs,
        n_iter_no_change=work.epochs,
        shuffle=work.batch < work.rows,
    )

    def job() -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            model.fit(X, labels)

    return job


def keras_fit(work: Workload, X: Array, labels: Integers) -> Job:
    """`Model.fit`, on a model that is compiled once."""
    model = keras_model(work.sizes, "relu")
    loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
    model.compile(keras.optimizers.Adam(RATE), loss)
    if work.batch < work.rows:
        return lambda: model.fit(X, labels, work.batch, work.epochs, verbose=0)
    # As one epoch of many steps, which spares Keras its cost for each epoch.
    steps = tf.data.Dataset.from_tensors((X, labels)).repeat(work.epochs)
    return lambda: model.fit(steps, verbose=0, shuffle=False)


def eager_torch(work: Workload, X: Array, labels: Integers) -> Job:
    """A plain loop with fused Adam, and no data loader."""
    inputs, targets = torch.from_numpy(X), torch.from_numpy(labels)

    def job() -> None:
        model = torch_model(work.sizes, "relu")
        optimizer = torch.optim.Adam(model.parameters(), RATE, fused=True)
        for _ in range(work.epochs):
            batches = (
                torch.randperm(work.rows).split(work.batch)
                if work.batch < work.rows
                else [slice(None)]
            )
            for rows in batches:
                optimizer.zero_grad()
                Z = model(inputs[rows])
                torch.nn.functional.cross_entropy(Z, targets[rows]).backward()
                optimizer.step()

    return job


def bare_products(work: Workload, X: Array, labels: Integers) -> Job:
    """The matrix products of the run and nothing else: NumPy's limit."""
    H = [np.ones((work.batch, size), X.dtype) for size in work.sizes]
    weights = [np.ones((m, n), X.dtype) for n, m in pairwise(work.sizes)]

    def job() -> None:
        for _ in range(round(work.epochs * work.rows / work.batch)):
            for v, W in enumerate(weights):
                H[v] @ W.T
                H[v + 1].T @ H[v]
                if v > 0:
                    H[v + 1] @ W

    return job


PEERS = {
    "scikit-learn": scikit_learn,
    "Keras": keras_fit,
    "PyTorch": eager_torch,
}
