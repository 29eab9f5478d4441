"""One set of weights, applied at every place in an image (chapter 15)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from classifiers.arrays import Array


def convolve(image: Array, filters: Array) -> Array:
    """Slide each of the filters (F, k, k) over an image (H, W).

    The F feature maps have shape ``(F, H - k + 1, W - k + 1)``.
    """
    # patches[i, j] is the k by k square whose top left pixel is (i, j).
    patches = sliding_window_view(image, filters.shape[1:])
    # Multiply each filter by each patch, and sum over both axes of length k.
    return np.tensordot(filters, patches, axes=([1, 2], [2, 3]))
