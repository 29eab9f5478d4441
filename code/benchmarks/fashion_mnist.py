"""The book's NumPy code on Fashion-MNIST, beside published accuracies.

Run ``python -m benchmarks.fashion_mnist FOLDER``, where the folder holds the
dataset's four standard ``.gz`` files.
"""

import argparse
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.datasets import split
from classifiers.fashion_mnist import CLASSES, load
from classifiers.metrics import accuracy
from classifiers.network import new_network, predict
from classifiers.optimizers import Adam
from classifiers.scaling import Standardizer
from classifiers.schedules import Scheduled, cosine
from classifiers.training import train
from classifiers.uncertainty import wilson_interval

EPOCHS, BATCH_SIZE, RATE, SEED = 30, 256, 0.001, 0

#: The share of the training file that chooses among the settings.
VALIDATION = 1 / 6


class Settings(NamedTuple):
    """What differs between the candidates."""

    hidden: tuple[int, ...] = ()
    dropout: float = 0.0
    weight_decay: float = 0.0


#: Every candidate for each model. Of equally good ones, the first is chosen.
GRIDS = {
    "softmax": [Settings(weight_decay=d) for d in (0.0, 1e-4, 1e-3, 1e-2)],
    "network": [Settings((n,), p) for n in (256, 512) for p in (0.2, 0.4)],
}

#: The nearest model in Table 3 of Xiao, Rasul and Vollgraf (2017).
PUBLISHED = {
    "softmax": "0.842, logistic regression",
    "network": "0.871, 100 ReLU units",
}


def fit(
    settings: Settings, X: Array, labels: Integers
) -> Callable[[Array], Integers]:
    """Train one candidate, and return its classifier of raw pixels."""
    scale = Standardizer.fit(X)
    sizes = (X.shape[1], *settings.hidden, CLASSES)
    network = new_network(sizes, seed=SEED, dtype=np.float32)
    steps = EPOCHS * math.ceil(len(X) / BATCH_SIZE)
    train(
        network,
        scale(X),
        labels,
        Scheduled(Adam(RATE), cosine(steps)),
        epochs=EPOCHS,
        batch_size=BATCH_SIZE,
        seed=SEED,
        dropout=settings.dropout,
        weight_decay=settings.weight_decay,
    )
    return lambda X: predict(network, scale(X))


def choose(grid: Sequence[Settings], X: Array, labels: Integers) -> Settings:
    """The candidate that does best on a held-out part of the given data."""
    rest, (X_held, labels_held) = split(X, labels, VALIDATION, SEED)
    scores = []
    for settings in grid:
        scores.append(accuracy(fit(settings, *rest)(X_held), labels_held))
        print(f"  validation {scores[-1]:.4f}  {settings}", flush=True)
    return grid[int(np.argmax(scores))]


def main(arguments: Sequence[str] | None = None) -> None:
    """Choose each model's settings, train on all the data, and test once."""
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.fashion_mnist", description=main.__doc__
    )
    parser.add_argument("folder", type=Path, help="holds the four .gz files")
    folder = parser.parse_args(arguments).folder
    try:
        training = load(folder, "train")
        X_test, labels_test = load(folder, "t10k")
    except (OSError, ValueError) as error:
        parser.error(str(error))
    for name, grid in GRIDS.items():
        print(name)
        settings = choose(grid, *training)
        right = int(np.sum(fit(settings, *training)(X_test) == labels_test))
        low, high = wilson_interval(right, len(X_test))
        print(f"  chosen {settings}")
        print(
            f"  test {right / len(X_test):.4f} (95% interval {low:.4f} to "
            f"{high:.4f}); published {PUBLISHED[name]}"
        )


if __name__ == "__main__":
    main()
