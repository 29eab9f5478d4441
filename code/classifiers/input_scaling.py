"""Standardization that is folded into a model's first layer after training.

W (x - mean) / spread + b is linear in x, so a layer that was trained on
standardized features can be rewritten to take the raw ones.
"""

from dataclasses import replace

import numpy as np

from classifiers.arrays import Array
from classifiers.lazy_rows import LazyRows
from classifiers.network import Network
from classifiers.scaling import Standardizer

#: A range below this fraction of a column's values is only rounding error.
ROUNDING = 1e-13

#: With a mean this many standard deviations from 0, a folded layer would
#: lose three of the seven digits of float32.
FAR = 1000


def fit_scale(X: LazyRows, weights: Array | None = None) -> Standardizer:
    """Each column's mean and standard deviation, with two exceptions.

    A constant column gets an infinite `spread`, so the model ignores it. In
    a column that is mostly one value, such as a one-hot column, the variance
    is shared among the other rows only. A category of one row in 1,000 then
    becomes about 1, where its z-score would be 32.
    """
    weights = np.ones(len(X)) if weights is None else weights.astype(float)
    weights /= weights.sum()
    low, high, mean = _extremes_and_mean(X, weights)
    varies = high - low > ROUNDING * np.abs(mean)
    unit = np.where(varies, high - low, 1)  # so that no square overflows

    usual = np.array([low, high, 0 * low], X.dtype)  # the values to count
    variance, differing = np.zeros(len(usual[0])), np.zeros(usual.shape)
    for rows, chunk in X.chunks():
        variance += weights[rows] @ ((chunk - mean) / unit) ** 2
        differing += weights[rows] @ (chunk != usual[:, None])
    others = differing.min(axis=0)
    # At exactly one half, the rounding of the sums must not decide.
    variance /= np.where(varies & (others < 0.5 - 1e-9), others, 1)
    spread = np.where(varies, unit * np.sqrt(variance), np.inf)
    return Standardizer(mean.astype(X.dtype), spread.astype(X.dtype))


def _extremes_and_mean(
    X: LazyRows, weights: Array
) -> tuple[Array, Array, Array]:
    """For each column, in float64, over the rows that have any weight."""
    low, high = np.full(X.shape[1], np.inf), np.full(X.shape[1], -np.inf)
    mean = np.zeros(X.shape[1])
    for rows, chunk in X.chunks():
        counted = chunk[weights[rows] > 0]
        low = np.minimum(low, counted.min(axis=0, initial=np.inf))
        high = np.maximum(high, counted.max(axis=0, initial=-np.inf))
        mean += weights[rows] @ chunk
    return low, high, mean


def fold_layer(
    W: Array, b: Array, scale: Standardizer | None
) -> tuple[Array, Array]:
    """W and b for raw features, in float64 if float32 cannot hold them."""
    if scale is None:
        return W, b
    raw = W / scale.spread.astype(float)
    too_far = (np.abs(scale.mean) / FAR > scale.spread).any()
    too_large = np.abs(raw).max() > np.finfo(W.dtype).max
    dtype = float if too_far or too_large else W.dtype
    return raw.astype(dtype), (b - raw @ scale.mean).astype(dtype)


def fold_network(network: Network, scale: Standardizer | None) -> Network:
    """A network that does to X what this one does to `scale(X)`."""
    first, *later = network.layers
    layers = [fold_layer(*first, scale), *later]
    pieces = [array for layer in layers for array in layer]
    return replace(network, theta=np.concatenate(pieces, axis=None))
