"""Time the book's training code beside its peers, on one thread."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import tensorflow as tf
import torch
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks.peers import PEERS, RATE, Workload, bare_products
from benchmarks.stopwatch import Job, in_turns, seconds
from benchmarks.table import Row
from classifiers.arrays import Array, Integers
from classifiers.estimators import NetworkClassifier
from classifiers.network import new_network, predict
from classifiers.optimizers import Adam
from classifiers.pytorch.training import train as train_in_torch
from classifiers.tensorflow.training import train as train_in_tensorflow
from classifiers.training import train

#: The code was tuned on the first three, and not on the others.
WORKLOADS = {
    "a": Workload((2, 4), rows=400, batch=400, epochs=2000),
    "b": Workload((100, 64, 64, 5), rows=10_000, batch=128, epochs=5),
    "c": Workload((784, 128, 10), rows=60_000, batch=128, epochs=1),
    "d": Workload((13, 32, 3), rows=900, batch=16, epochs=30),
    "e": Workload((40, 300, 300, 26), rows=20_000, batch=500, epochs=2),
}
REPEATS = 5


def ours(trainer: Callable, work: Workload, X: Array, labels: Integers) -> Job:
    """A new network, trained by one of the book's `train` functions."""
    return lambda: trainer(
        new_network(work.sizes, dtype=X.dtype),
        X,
        labels,
        Adam(RATE),
        epochs=work.epochs,
        batch_size=work.batch,
    )


def estimator(work: Workload, X: Array, labels: Integers) -> Job:
    """The same run through `NetworkClassifier`."""
    model = NetworkClassifier(
        work.sizes[1:-1],
        epochs=work.epochs,
        batch_size=work.batch,
        learning_rate=RATE,
        weight_decay=0,
        standardize=False,
    )
    return lambda: model.fit(X, labels)


OURS: dict[str, Callable[[Workload, Array, Integers], Job]] = {
    "NumPy `train`": partial(ours, train),
    "`NetworkClassifier`": estimator,
    "TensorFlow `train`": partial(ours, train_in_tensorflow),
    "PyTorch `train`": partial(ours, train_in_torch),
}


def megabytes(job: Job) -> float:
    """The most memory that NumPy holds during one run, beyond its input."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def make_data(work: Workload) -> tuple[Array, Integers]:
    """Random measurements with labels that can be learned."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((work.rows, work.sizes[0]), np.float32)
    directions = rng.normal(size=(work.sizes[0], work.sizes[-1]))
    return X, (X @ (directions / np.linalg.norm(directions, axis=0))).argmax(1)


def speed(name: str, work: Workload) -> Iterator[Row]:
    """Each of our interfaces against the fastest peer on one workload."""
    data = make_data(work)
    makers = OURS | PEERS | {"limit": bare_products}
    jobs = {who: make(work, *data) for who, make in makers.items()}
    first = {who: seconds(job) for who, job in jobs.items()}
    took = in_turns(jobs, REPEATS)
    best = min(PEERS, key=took.__getitem__)
    for who in OURS:
        what = f"({name}) {who}, first call {first[who]:.2f} s"
        yield Row(what, took[who], "s", took[best])
    numpy = took["NumPy `train`"]
    limit = took["limit"]
    yield Row(f"({name}) NumPy `train`", numpy, "s", limit)


def memory(work: Workload) -> Iterator[Row]:
    """What training and prediction add to the data's own memory."""
    X, labels = make_data(work)
    added = megabytes(ours(train, work, X, labels))
    yield Row("(c) Memory to train", added, "MB")
    network = new_network(work.sizes, dtype=X.dtype)
    for rows in (work.rows // 10, work.rows):
        used = megabytes(partial(predict, network, X[:rows]))
        yield Row(f"(c) Memory to predict {rows:,} rows", used, "MB")


def measure() -> Iterator[Row]:
    """Every workload, then the memory of the largest."""
    torch.set_num_threads(1)
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    kernels = {pool.get("architecture") for pool in threadpool_info()}
    print("BLAS kernel:", *filter(None, kernels))
    with threadpool_limits(1):
        for name, work in WORKLOADS.items():
            yield from speed(name, work)
        yield from memory(WORKLOADS["c"])
