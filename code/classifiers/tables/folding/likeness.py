"""Quick measures of which rows are alike."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components
from sklearn import config_context
from sklearn.impute import KNNImputer
from sklearn.metrics import pairwise_distances, pairwise_distances_argmin
from sklearn.neighbors import NearestNeighbors

from classifiers.arrays import Array, Integers
from classifiers.tables.encoding import as_codes, content_order, kind_of

MOST_PAIRS = 5000
MOST_TO_IMPUTE = 50_000


def ranks(X: pd.DataFrame) -> pd.DataFrame:
    """Each column but the texts as standardized ranks, with 0 if missing."""
    names = [name for name in content_order(X) if kind_of(X[name]) != "text"]
    R = as_codes(X[names]).rank()
    return ((R - R.mean()) / R.std()).fillna(0).astype(np.float32)


def contrast(R: Array, order: Integers, groups: Integers, lag: int) -> Array:
    """For each column, how much closer neighbors are than rows `lag` apart.

    Neighbors are consecutive in `order`, and in the same group. The result is
    a ratio of mean squared differences: about 1 if neighbors are unrelated.
    """

    def distance(first: Integers, second: Integers) -> Array:
        some = slice(None, None, 1 + len(first) // MOST_PAIRS)
        # The constant keeps a column that hardly varies from looking related.
        return 0.02 + np.mean((R[first[some]] - R[second[some]]) ** 2, axis=0)

    together = groups[order[:-1]] == groups[order[1:]]
    if together.sum() < 20 or lag >= len(order):
        return np.ones(R.shape[1])
    near = distance(order[:-1][together], order[1:][together])
    return near / distance(order[:-lag], order[lag:])


def sort_runs(X: pd.DataFrame, labels: Integers) -> Integers:
    """Number the runs of rows that are tied in all that the file is sorted by.

    Within such a run, sorting does not explain why neighbors are alike.
    """
    codes = np.column_stack([as_codes(X).ffill(), pd.factorize(labels)[0]])
    steps = np.nan_to_num(np.diff(codes, axis=0))
    tied = np.ones(len(steps), dtype=bool)
    while True:  # Each round finds the next key of the sort.
        rises, falls = (steps[tied] > 0).any(0), (steps[tied] < 0).any(0)
        if not (keys := rises != falls).any():
            return np.append(0, np.cumsum(~tied))
        tied &= ~steps[:, keys].any(axis=1)


def fill_times(times: pd.Series, R: Array) -> pd.Series:
    """Give each row that has no time the time of the row most like it."""
    gaps, filled = times.isna().to_numpy(), times.copy()
    if gaps.any():
        known = np.flatnonzero(~gaps)[:: 1 + len(R) // 20_000]
        nearest = pairwise_distances_argmin(R[gaps], R[known])
        filled[gaps] = times.to_numpy()[known[nearest]]
    return filled


def clusters(R: Array) -> Iterator[Integers]:
    """Ways to group the rows into separate clusters, the coarsest first.

    Rows within some radius of each other are joined. An even cloud of rows
    goes quickly from many small clusters to one huge one. So a radius counts
    if a larger one joins few more, if its clusters are large, or if it is so
    small in so many columns that chance joins few rows.
    """
    with config_context(working_memory=32):  # megabytes
        if R.size <= MOST_TO_IMPUTE:  # A gap would part a row from its kin.
            R = KNNImputer(n_neighbors=3).fit_transform(R)
    R = np.nan_to_num(R)
    search = NearestNeighbors(n_neighbors=8, algorithm="brute").fit(R)
    graph = search.kneighbors_graph(mode="distance")
    usual = np.median(pairwise_distances(R[:: 1 + len(R) // 300]))
    wider = 0
    for radius in 0.35 * 0.8 ** np.arange(-4, 9):
        close = graph.copy()
        close.data = (graph.data <= radius * usual) * 1.0
        close.eliminate_zeros()
        found, groups = connected_components(close, directed=False)
        is_tight = radius == 0.35 and R.shape[1] >= 4
        is_steady = found <= min(1.3 * wider, 0.75 * len(R))
        if is_tight or is_steady or found <= len(R) / 15:
            yield groups
        wider = found
