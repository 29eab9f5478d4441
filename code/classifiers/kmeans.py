"""k-means clustering by Lloyd's algorithm (chapter 22).

The model is an array of centroids, ``means``, of shape (k, N).
``centroid.nearest(means, X)`` gives the cluster of each row of X.
"""

import numpy as np

from classifiers.arrays import Array, Integers, Seed
from classifiers.centroid import centroids, nearest, squared_distances
from classifiers.input_checks import check_count, check_features


def loss(means: Array, X: Array) -> float:
    """The mean squared distance from X (B, N) to the nearest of the means."""
    means = _check_means(means)
    X = check_features(X, columns=means.shape[1])
    return float(squared_distances(X, means).min(axis=1).mean())


def assign(means: Array, X: Array) -> Integers:
    """Each row's cluster, shape (B,), with no cluster left empty."""
    means, X = _check_means(means), check_features(X)
    check_count("the number of examples", len(X), least=len(means))
    clusters = nearest(means, X)
    for empty in np.setdiff1d(range(len(means)), clusters):
        # Give it the worst-fitted example that is not alone in its cluster.
        errors = ((X - means[clusters]) ** 2).sum(axis=1)
        has_company = np.bincount(clusters)[clusters] > 1
        clusters[np.where(has_company, errors, -1).argmax()] = empty
    return clusters


def step(means: Array, X: Array) -> Array:
    """The means (k, N) after one assignment and one update."""
    clusters = assign(means, X)
    if len(means) == 1:  # `centroids` asks for at least two classes.
        return np.mean(X, axis=0, keepdims=True)
    return centroids(X, clusters)


def lloyd(start: Array, X: Array, max_steps: int = 300) -> list[Array]:
    """The means at the start, and after each step that moved them."""
    check_count("max_steps", max_steps)
    path = [_check_means(start)]
    X = check_clusterable(X, len(start))
    for _ in range(max_steps):
        moved = step(path[-1], X)
        if np.array_equal(moved, path[-1]):
            break
        path.append(moved)
    return path


def plus_plus(X: Array, k: int, seed: Seed) -> Array:
    """k rows of X that tend to lie far apart, drawn by k-means++."""
    X = check_clusterable(X, k)
    rng = np.random.default_rng(seed)
    rows = [rng.choice(len(X))]
    gaps = np.full(len(X), np.inf)  # squared distance to the nearest so far
    while len(rows) < k:
        gaps = np.minimum(gaps, squared_distances(X, X[rows[-1:]])[:, 0])
        rows.append(rng.choice(len(X), p=gaps / gaps.sum()))
    return X[rows]


def fit(X: Array, k: int, starts: int = 10, seed: Seed = 0) -> Array:
    """The means (k, N) with the lowest loss of several runs."""
    check_count("starts", starts)
    rng = np.random.default_rng(seed)
    runs = (lloyd(plus_plus(X, k, rng), X)[-1] for _ in range(starts))
    return min(runs, key=lambda means: loss(means, X))


def check_clusterable(X: Array, k: int) -> Array:
    """X as finite floats, with enough different rows for k clusters."""
    check_count("k", k)
    X = check_features(X)
    # The first rows usually settle it, which saves sorting them all.
    if len(np.unique(X[: 2 * k], axis=0)) < k:
        different = len(np.unique(X, axis=0))
        if different < k:
            raise ValueError(
                f"{k} clusters need {k} different examples, but X has "
                f"{different}; lower k"
            )
    return X


def _check_means(means: Array) -> Array:
    try:
        return check_features(means)
    except ValueError as error:
        raise ValueError(
            "the means must be finite numbers of shape (k, N), with k and N "
            "at least 1"
        ) from error
