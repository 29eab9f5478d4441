import numpy as np
import pytest
from scipy.signal import correlate2d

from classifiers.convolution import convolve


@pytest.mark.parametrize("k", [1, 2, 5])
def test_agrees_with_scipy(k):
    rng = np.random.default_rng(k)
    image, filters = rng.normal(size=(5, 8)), rng.normal(size=(3, k, k))
    expected = [correlate2d(image, f, mode="valid") for f in filters]
    np.testing.assert_allclose(convolve(image, filters), expected, atol=1e-12)


@pytest.mark.parametrize("seed", range(10))
def test_feature_maps_move_with_the_image(seed):
    rng = np.random.default_rng(seed)
    image = np.pad(rng.normal(size=(4, 6)), 5)
    filters, move = rng.normal(size=(2, 3, 3)), rng.integers(-3, 4, 2)
    np.testing.assert_allclose(
        convolve(np.roll(image, move, (0, 1)), filters),
        np.roll(convolve(image, filters), move, (1, 2)),
        atol=1e-12,
    )
