"""The diagrams of hidden layers."""

import numpy as np
from matplotlib.figure import Figure

from classifiers.network import forward, new_network
from classifiers.plots.hidden_layers import before_and_after, layer_histograms


def test_the_points_and_the_grid_pass_through_the_hidden_layer():
    network = new_network([2, 2, 2], "tanh")
    before, after = Figure(layout="constrained").subplots(1, 2)
    before_and_after(network, np.eye(2), np.array([0, 1]), before, after)
    for drawn in [
        lambda ax: ax.collections[1].get_offsets().data,
        lambda ax: ax.lines[0].get_xydata(),
    ]:
        _, (_, hidden), _ = forward(network, drawn(before))
        np.testing.assert_allclose(drawn(after), hidden)


def test_each_histogram_is_widest_where_its_outputs_lie():
    states = [np.array([0.5, 0.5, -0.9]), np.array([-1.0, -1.0, 0.0])]
    ax = layer_histograms(states, Figure().subplots())
    for v, (shape, H) in enumerate(zip(ax.collections, states, strict=True)):
        across, up = shape.get_paths()[0].vertices.T
        widest = up[across == across.max()]
        assert widest.min() <= H[0] <= widest.max() < widest.min() + 0.1
        assert np.isclose((across.min() + across.max()) / 2, v + 1)
