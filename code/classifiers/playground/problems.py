"""The data of a playground run, and what is known about it."""

from dataclasses import dataclass

import numpy as np

from classifiers import datasets
from classifiers.arrays import Array
from classifiers.datasets import Dataset, GaussianClusters, normal_cdf
from classifiers.penguins import load_penguins
from classifiers.playground.settings import Settings
from classifiers.scaling import Standardizer

#: The size of a synthetic dataset's test set.
TEST_SIZE = 500
#: The fraction of the penguins kept for testing.
HELD_OUT = 0.3


@dataclass(frozen=True)
class Problem:
    """The unscaled data points, and the part of the plane to show."""

    sets: dict[str, Dataset]  # "training", and "test" where there is one
    scale: Standardizer
    view: Array  # the lower left corner, then the upper right
    bayes: float | None = None


def make_problem(settings: Settings) -> Problem:
    """The data for a run: synthetic, drawn by the reader, or the penguins."""
    s = settings
    if s.data == "drawn":
        # No test set and no scaling: a new point must move no other.
        rows = np.array([p for p in s.points if p[2] < s.classes])
        rows = rows.reshape(-1, 3)
        return Problem(
            {"training": (rows[:, :2], rows[:, 2].astype(int))},
            Standardizer(np.zeros(2), np.ones(2)),
            view=np.array([[-3.0, -3.0], [3.0, 3.0]]),
        )
    if s.data == "penguins":
        X, labels = load_penguins()
        kept = labels < s.classes
        training, test = datasets.split(
            X[kept], labels[kept], HELD_OUT, s.seed
        )
    else:
        training = sample(s, s.size, s.seed)
        test = sample(s, TEST_SIZE, s.seed + 1)
    points = np.vstack([training[0], test[0]])
    low, high = points.min(axis=0), points.max(axis=0)
    sides = high - low
    if s.data != "penguins":  # Both axes have one unit, so keep circles round.
        sides[:] = sides.max()
    return Problem(
        {"training": training, "test": test},
        Standardizer.fit(training[0]),
        view=(low + high) / 2 + np.outer([-0.55, 0.55], sides),
        bayes=bayes_accuracy(s),
    )


def sample(settings: Settings, size: int, seed: int) -> Dataset:
    """Points from one of the synthetic datasets."""
    if settings.data == "clusters":
        return clusters(settings).sample(size, seed)
    if settings.data == "xor":
        return datasets.xor(size, settings.noise, seed)
    draw = getattr(datasets, settings.data)
    return draw(size, settings.classes, settings.noise, seed)


def clusters(settings: Settings) -> GaussianClusters:
    """Clusters spaced evenly around the unit circle."""
    turns = 1 / 8 + np.arange(settings.classes) / settings.classes
    angles = 2 * np.pi * turns
    centers = np.column_stack([np.cos(angles), np.sin(angles)]).round(2)
    # A standard deviation must be positive; this little looks like none.
    return GaussianClusters(centers, spread=max(settings.noise, 0.001))


def bayes_accuracy(settings: Settings) -> float | None:
    """The best accuracy that any classifier can expect, where it is known."""
    if settings.data == "clusters":
        return clusters(settings).bayes_accuracy()
    if settings.data == "xor":
        # The best rule reads the two signs. It is right when the noise
        # flips neither of them, or both.
        flip = normal_cdf(-1 / settings.noise) if settings.noise else 0.0
        return (1 - flip) ** 2 + flip**2
    return None
