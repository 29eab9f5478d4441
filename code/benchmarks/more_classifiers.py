"""Time Part V's classifiers beside scikit-learn and PyTorch, on one thread."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from sklearn.datasets import make_classification
from sklearn.ensemble import (
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.stopwatch import Job, in_turns
from benchmarks.table import Row
from classifiers import boosting, forests, kernels, neighbors, svm, trees
from classifiers.convolution_layer import (
    conv_forward,
    input_gradient,
    parameter_gradients,
)

#: Rows and features.
TABLES = [(500, 10), (10_000, 30)]
#: The shapes of a batch of images and of a layer's filters.
LAYERS = [((50, 1, 28, 28), (8, 1, 5, 5)), ((64, 32, 32, 32), (64, 32, 3, 3))]
REPEATS = 3


def table_jobs(rows: int, features: int) -> dict[str, tuple[Job, Job]]:
    """Ours and scikit-learn's, with the same settings, on two classes."""
    X, labels = make_classification(
        rows, features, n_informative=features // 2, random_state=0
    )
    rbf = partial(kernels.rbf, bandwidth=np.sqrt(X.var(axis=0).sum() / 2))
    gamma = 1 / (2 * rbf.keywords["bandwidth"] ** 2)

    def fit(model: Callable, **settings: object) -> Job:
        return lambda: model(**settings).fit(X, labels)

    return {
        "One full tree": (
            lambda: trees.train(X, labels, 2),
            fit(DecisionTreeClassifier),
        ),
        "Forest of 20 trees": (
            lambda: forests.train(X, labels, 2, trees=20),
            fit(RandomForestClassifier, n_estimators=20),
        ),
        "Boosting, 100 trees of depth 3": (
            lambda: boosting.train(X, labels, 2, rounds=100, depth=3),
            fit(HistGradientBoostingClassifier, max_depth=3),
        ),
        "SVM with the RBF kernel": (
            lambda: svm.train(X, labels, rbf, C=1),
            fit(SVC, gamma=gamma),
        ),
        "5 nearest neighbors of each row": (
            lambda: neighbors.predict(X, labels, X, k=5),
            lambda: KNeighborsClassifier(5).fit(X, labels).predict(X),
        ),
    }


def layer_jobs(batch: tuple, bank: tuple) -> tuple[Job, Job]:
    """A convolution's forward pass and its three gradients, in float32."""
    rng = np.random.default_rng(0)
    X, filters, b = (
        rng.standard_normal(shape, np.float32)
        for shape in (batch, bank, bank[0])
    )
    delta = np.ones_like(conv_forward(X, filters, b), order="C")
    tensors = [torch.tensor(a, requires_grad=True) for a in (X, filters, b)]

    def ours() -> None:
        conv_forward(X, filters, b)
        parameter_gradients(X, filters, delta)
        input_gradient(X, filters, delta)

    def theirs() -> None:
        A = torch.nn.functional.conv2d(tensors[0], tensors[1], tensors[2])
        torch.autograd.grad(A, tensors, torch.from_numpy(delta))

    return ours, theirs


def compare(name: str, jobs: tuple[Job, Job], peer: str) -> Row:
    """Both times in milliseconds. The median passes over a slow first call."""
    took = in_turns({"ours": jobs[0], peer: jobs[1]}, REPEATS)
    return Row(name, 1000 * took["ours"], "ms", 1000 * took[peer])


def measure() -> Iterator[Row]:
    """Each method on a small input and on a large one."""
    torch.set_num_threads(1)
    with threadpool_limits(1):
        for rows, features in TABLES:
            for name, jobs in table_jobs(rows, features).items():
                size = f"{rows:,} × {features}"
                yield compare(f"{name}, {size}", jobs, "scikit-learn")
        for batch, bank in LAYERS:
            size = " × ".join(map(str, batch))
            name = f"{bank[0]} filters of {bank[2]} × {bank[3]} on {size}"
            yield compare(name, layer_jobs(batch, bank), "PyTorch")
