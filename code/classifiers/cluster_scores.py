"""Scores for a clustering, with labels and without (chapter 22)."""

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_count, check_features, check_labels


def pairs_together(*groupings: Integers) -> float:
    """How many pairs of examples share a group in all the groupings (B,)."""
    rows = np.column_stack(groupings)
    _, sizes = np.unique(rows, axis=0, return_counts=True)
    return float(np.sum(sizes * (sizes - 1.0) / 2))


def adjusted_rand_index(clusters: Integers, labels: Integers) -> float:
    """1 if two groupings (B,) agree, and 0 on average if one is shuffled."""
    clusters = check_labels(clusters)
    labels = check_labels(labels, rows=len(clusters))
    first, second = pairs_together(clusters), pairs_together(labels)
    both = pairs_together(clusters, labels)
    if both == first == second:  # The formula could give 0 / 0 here.
        return 1.0
    chance = first * second / (len(labels) * (len(labels) - 1) / 2)
    return (both - chance) / ((first + second) / 2 - chance)


def silhouettes(X: Array, clusters: Integers) -> Array:
    """Each example's silhouette (B,), or 0 if it is alone in its cluster."""
    X, clusters = _check_clustering(X, clusters)
    sizes, scores = np.bincount(clusters), np.zeros(len(X))
    for i in np.flatnonzero(sizes[clusters] > 1):
        own, distances = clusters[i], np.linalg.norm(X - X[i], axis=1)
        totals = np.bincount(clusters, weights=distances)  # one per cluster
        a = totals[own] / (sizes[own] - 1)  # It does not count itself.
        b = np.delete(totals / sizes, own).min()
        scores[i] = 0 if a == b else (b - a) / max(a, b)
    return scores


def _check_clustering(X: Array, clusters: Integers) -> tuple[Array, Integers]:
    """X as finite floats, and the clusters numbered without gaps."""
    X = check_features(X)
    clusters = check_labels(clusters, rows=len(X))
    found, renumbered = np.unique(clusters, return_inverse=True)
    check_count("the number of clusters", len(found), least=2)
    return X, renumbered
