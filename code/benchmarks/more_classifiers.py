"""Time Part V's classifiers beside scikit-learn and PyTorch, on one thread."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import torch
from sklearn.datasets import make_classification
from sklearn.ensemble import (
    GradientBoostingClassifier,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from benchmarks.stopwatch import Job, in_turns
from benchmarks.table import figure
from classifiers import boosting, forests, kernels, neighbors, svm, trees
from classifiers.convolution_layer import (
    conv_forward,
    input_gradient,
    parameter_gradients,
)

#: Rows and features, of the small table and of the large one.
TABLES = [(500, 10), (10_000, 30)]
#: The shapes of a batch of images and of a layer's filters, likewise.
LAYERS = [((50, 1, 28, 28), (8, 1, 5, 5)), ((64, 32, 32, 32), (64, 32, 3, 3))]
REPEATS = 3

#: Our job under the key "ours", and each peer's under the peer's name.
Jobs = dict[str, Job]


class Comparison(NamedTuple):
    """One method and one peer, from the times on both sizes of input."""

    method: str
    peer: str
    small: dict[str, float]
    large: dict[str, float]

    def cells(self) -> dict[str, str]:
        """Our time, and the peer's divided by it, for each size."""
        cells = {"Method": self.method, "Peer": f"`{self.peer}`"}
        for size, took in [("Small", self.small), ("Large", self.large)]:
            cells[f"{size}: ours"] = figure(1000 * took["ours"], "ms")
            cells[f"{size}: ratio"] = f"{took[self.peer] / took['ours']:.2f}"
        return cells


def table_jobs(rows: int, features: int) -> dict[str, Jobs]:
    """Ours and scikit-learn's, with the same settings, on two classes."""
    X, labels = make_classification(
        rows, features, n_informative=features // 2, random_state=0
    )
    rbf = partial(kernels.rbf, bandwidth=np.sqrt(X.var(axis=0).sum() / 2))
    gamma = 1 / (2 * rbf.keywords["bandwidth"] ** 2)

    def fit(model: Callable, **settings: object) -> Jobs:
        return {model.__name__: lambda: model(**settings).fit(X, labels)}

    limits = {"max_depth": 3, "min_samples_leaf": 20}
    return {
        "One full tree": {
            "ours": lambda: trees.train(X, labels, 2),
            **fit(DecisionTreeClassifier),
        },
        "Forest of 20 trees": {
            "ours": lambda: forests.train(X, labels, 2, trees=20),
            **fit(RandomForestClassifier, n_estimators=20),
        },
        "Boosting, 100 trees of depth 3": {
            "ours": lambda: boosting.train(
                X, labels, 2, rounds=100, depth=3, leaf_size=20
            ),
            **fit(GradientBoostingClassifier, **limits),
            **fit(HistGradientBoostingClassifier, **limits),
        },
        "SVM with the RBF kernel": {
            "ours": lambda: svm.train(X, labels, rbf, C=1),
            **fit(SVC, gamma=gamma),
        },
        "5 nearest neighbors of each row": {
            "ours": lambda: neighbors.predict(X, labels, X, k=5),
            "KNeighborsClassifier": lambda: (
                KNeighborsClassifier(5).fit(X, labels).predict(X)
            ),
        },
    }


def layer_jobs(batch: tuple, bank: tuple) -> Jobs:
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

    return {"ours": ours, "torch.nn.functional.conv2d": theirs}


def measure() -> Iterator[Comparison]:
    """A line for each method and peer."""
    torch.set_num_threads(1)
    small, large = (
        table_jobs(*table) | {"Convolution and gradients": layer_jobs(*layer)}
        for table, layer in zip(TABLES, LAYERS, strict=True)
    )
    with threadpool_limits(1):
        for method, small_jobs in small.items():
            # The median passes over a slow first call.
            on_small = in_turns(small_jobs, REPEATS)
            on_large = in_turns(large[method], REPEATS)
            for peer in small_jobs:
                if peer != "ours":
                    yield Comparison(method, peer, on_small, on_large)
