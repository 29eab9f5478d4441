"""The drawing of a filter that slides over an image."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from classifiers.plots.convolutions import sliding


def drawn(place):
    feature_map = np.arange(10, 16).reshape(2, 3)
    image, weights = np.zeros((2, 3, 4)), np.ones((2, 2, 2))
    return sliding(image, weights, feature_map, place, Figure().subplots())


@pytest.mark.parametrize(
    ("place", "count"), [((0, 0), 1), ((0, 2), 3), ((1, 0), 4), ((1, 2), 6)]
)
def test_the_feature_map_is_filled_as_far_as_the_filter(place, count):
    texts = [text.get_text() for text in drawn(place).texts]
    responses = [int(text) for text in texts if len(text) == 2]
    assert responses == [*range(10, 10 + count)]


def test_the_filter_is_at_the_same_place_in_every_channel():
    frames = [p.get_xy() for p in drawn((1, 2)).patches if not p.get_fill()]
    corners = [p.get_xy() for p in drawn((0, 0)).patches if not p.get_fill()]
    assert np.allclose(np.subtract(frames, corners), [[2, 1], [2, 1]])


def test_the_view_stays_still_while_the_feature_map_grows():
    assert drawn((0, 0)).axis() == drawn((1, 2)).axis()
