"""Time the book's training code beside its peers, on one thread."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import tensorflow as tf
import torch
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks.peers import PEERS, RATE, Workload, bare_products
from benchmarks.stopwatch import Job, in_turns, seconds
from benchmarks.table import figure
from classifiers.arrays import Array, Integers
from classifiers.estimators import NetworkClassifier
from classifiers.network import new_network
from classifiers.optimizers import Adam
from classifiers.pytorch.training import train as train_in_torch
from classifiers.tensorflow.training import train as train_in_tensorflow
from classifiers.training import train

#: The code was tuned on the first four, and not on the last two.
WORKLOADS = [
    Workload((2, 4), rows=400, batch=400, epochs=2000),
    Workload((100, 64, 64, 5), rows=10_000, batch=128, epochs=5),
    Workload((784, 128, 10), rows=60_000, batch=128, epochs=1),
    Workload((40, 300, 300, 26), rows=20_000, batch=500, epochs=2),
    Workload((13, 32, 3), rows=900, batch=16, epochs=30),
    Workload((300, 200, 50), rows=10_000, batch=200, epochs=4),
]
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
    "numpy": partial(ours, train),
    "estimator": estimator,
    "torch": partial(ours, train_in_torch),
    "tensorflow": partial(ours, train_in_tensorflow),
}


class Timings(NamedTuple):
    """The seconds that each job took on one workload."""

    work: Workload
    first: dict[str, float]
    median: dict[str, float]

    def cells(self) -> dict[str, str]:
        """The best peer's time, and ratios of the others' times."""
        took = self.median
        best = min(PEERS, key=took.__getitem__)

        def speedup(who: str, peer: str = best) -> str:
            return f"{took[peer] / took[who]:.2f}"

        widths, rows, batch, epochs = self.work
        sizes = "-".join(map(str, widths))
        first_call = f"{self.first['tensorflow']:.1f} s"
        over_products = took["numpy"] / took["products"]
        return {
            "Network": sizes,
            "Rows; batch; epochs": f"{rows:,}; {batch}; {epochs:,}",
            "Best peer": f"{best}, {figure(took[best], 's')}",
            "NumPy": speedup("numpy"),
            "Estimator": speedup("estimator"),
            "TensorFlow (first call)": (
                f"{speedup('tensorflow')} ({first_call})"
            ),
            "PyTorch, against its loop": speedup("torch", peer="PyTorch"),
            "NumPy's time ÷ bare products": f"{over_products:.2f}",
        }


def make_data(work: Workload) -> tuple[Array, Integers]:
    """Random measurements with labels that can be learned."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((work.rows, work.sizes[0]), np.float32)
    directions = rng.normal(size=(work.sizes[0], work.sizes[-1]))
    return X, (X @ (directions / np.linalg.norm(directions, axis=0))).argmax(1)


def time_all(work: Workload) -> Timings:
    """Our four interfaces, the peers and the bare products, in turns."""
    data = make_data(work)
    makers = OURS | PEERS | {"products": bare_products}
    jobs = {who: make(work, *data) for who, make in makers.items()}
    first = {who: seconds(job) for who, job in jobs.items()}
    return Timings(work, first, in_turns(jobs, REPEATS))


def measure() -> Iterator[Timings]:
    """A line for each workload."""
    torch.set_num_threads(1)
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    kernels = {pool.get("architecture") for pool in threadpool_info()}
    print("BLAS kernel:", *filter(None, kernels))
    with threadpool_limits(1):
        yield from map(time_all, WORKLOADS)
