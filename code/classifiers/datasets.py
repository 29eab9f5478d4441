"""Synthetic datasets, and splitting a dataset in two."""

import math

import numpy as np
from numpy.typing import ArrayLike

from classifiers.arrays import Array, Integers, Seed
from classifiers.centroid import squared_distances
from classifiers.input_checks import (
    check_between,
    check_count,
    check_features,
    check_labels,
    check_positive,
)

#: Features of shape (B, N) and their labels, of shape (B,).
Dataset = tuple[Array, Integers]


class GaussianClusters:
    """Classes that scatter around their centers, equally in all directions.

    `centers` has shape (M, N) and `spread` is each feature's standard
    deviation within a class. `priors` are the classes' proportions of the
    examples, equal unless given.
    """

    def __init__(
        self,
        centers: ArrayLike,
        spread: float,
        priors: ArrayLike | None = None,
    ) -> None:
        self.centers = check_features(centers)
        classes = len(self.centers)
        check_count("the number of centers", classes, least=2)
        check_positive("spread", spread)
        self.spread = spread
        self.priors = (
            np.full(classes, 1 / classes)
            if priors is None
            else check_priors(priors, classes)
        )

    def sample(self, size: int, seed: Seed) -> Dataset:
        """Draw X of shape (size, N) and its labels, in random order."""
        rng = np.random.default_rng(seed)
        labels = deal_labels(size, self.priors, rng)
        return rng.normal(self.centers[labels], self.spread), labels

    def posterior(self, X: Array) -> Array:
        """The true probability of each class at each row of X: (B, M)."""
        X = check_features(X, columns=self.centers.shape[1])
        exponents = -squared_distances(X, self.centers) / (2 * self.spread**2)
        # A factor common to a row cancels, so make its largest term exp(0).
        exponents -= exponents.max(axis=1, keepdims=True)
        joint = self.priors * np.exp(exponents)
        return joint / joint.sum(axis=1, keepdims=True)

    def bayes_accuracy(self, draws: int = 100_000, seed: Seed = 0) -> float:
        """The accuracy of the Bayes classifier, estimated by simulation."""
        X, _ = self.sample(draws, seed)
        return float(self.posterior(X).max(axis=1).mean())


def check_priors(priors: ArrayLike, classes: int) -> Array:
    """The priors as an array of positive numbers that add up to 1."""
    values = np.asarray(priors, dtype=float)
    if not (
        values.shape == (classes,)
        and (values > 0).all()
        and np.isclose(values.sum(), 1)
    ):
        raise ValueError(
            f"priors must be {classes} positive numbers that add up to 1, "
            f"not {values.tolist()}"
        )
    return values


def deal_labels(
    size: int, shares: Array, rng: np.random.Generator
) -> Integers:
    """Shuffled labels, in proportions as close to `shares` as possible."""
    check_count("size", size)
    ends = np.floor(np.cumsum(shares) / shares.sum() * size + 0.5).astype(int)
    counts = np.diff(ends, prepend=0)
    return rng.permutation(np.repeat(np.arange(len(shares)), counts))


def normal_cdf(z: float) -> float:
    """The probability that a standard normal draw is below z."""
    return math.erfc(-z / math.sqrt(2)) / 2


def xor(size: int, noise: float, seed: Seed) -> Dataset:
    """Four clusters at (±1, ±1), labeled 1 where the two signs differ."""
    rng = np.random.default_rng(seed)
    corners = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]])
    corner = deal_labels(size, np.ones(4), rng)
    return _blur(corners[corner], noise, rng), corner % 2


def circles(size: int, classes: int, noise: float, seed: Seed) -> Dataset:
    """One ring for each class, the outermost of radius 1."""
    rng = np.random.default_rng(seed)
    check_count("classes", classes, least=2)
    labels = deal_labels(size, np.ones(classes), rng)
    points = _polar((labels + 1) / classes, rng.uniform(0, 1, size))
    return _blur(points, noise, rng), labels


def spirals(size: int, classes: int, noise: float, seed: Seed) -> Dataset:
    """One arm for each class, winding nearly a full turn out to radius 1."""
    rng = np.random.default_rng(seed)
    check_count("classes", classes, least=2)
    labels = deal_labels(size, np.ones(classes), rng)
    radius = rng.uniform(0.1, 1, size)
    points = _polar(radius, radius + labels / classes)
    return _blur(points, noise, rng), labels


def _polar(radius: Array, turns: Array) -> Array:
    angle = 2 * np.pi * turns
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _blur(points: Array, noise: float, rng: np.random.Generator) -> Array:
    check_between("noise", noise, 0, math.inf)
    return rng.normal(points, noise)


def split(
    X: Array, labels: Integers, held_out: float, seed: Seed
) -> tuple[Dataset, Dataset]:
    """Split off the fraction `held_out` of each class: (rest, held out)."""
    labels = check_labels(labels, rows=len(X))
    check_between("held_out", held_out, 0, 1)
    order = np.random.default_rng(seed).permutation(len(X))
    X, labels = X[order], labels[order]
    aside = np.zeros(len(X), dtype=bool)
    for label in np.unique(labels):
        rows = np.flatnonzero(labels == label)
        aside[rows[: round(held_out * len(rows))]] = True
    if aside.all() or not aside.any():
        raise ValueError(f"held_out={held_out} leaves one part empty")
    return (X[~aside], labels[~aside]), (X[aside], labels[aside])
