"""The band between two probabilities."""

import numpy as np
from matplotlib.figure import Figure

from classifiers.activations import sigmoid
from classifiers.plots.logistic import band


def test_the_band_ends_where_the_odds_are_nine_to_one():
    ax = Figure().subplots()
    ax.set(xlim=(-4, 4), ylim=(-1, 1))
    band(lambda X: sigmoid(X[:, 0]), ax, "the truth")
    (shape,) = ax.collections[0].get_paths()
    ends = shape.get_extents().intervalx
    assert np.allclose(ends, [-np.log(9), np.log(9)], atol=0.01)
    assert ax.get_legend_handles_labels()[1] == ["the truth"]
