"""Probabilities shaded over the plane."""

import numpy as np
from matplotlib.figure import Figure

from classifiers.plots.shading import shade


def shaded(probability):
    ax = Figure().subplots()
    ax.set(xlim=(-3, 3), ylim=(-1, 1))
    return shade(probability, ax)


def color_at(ax, point):
    bands = ax.collections[0]
    inside = [path.contains_point(point) for path in bands.get_paths()]
    return bands.get_facecolor()[inside.index(True), :3]


def test_the_color_deepens_toward_each_class_from_a_white_boundary():
    ax = shaded(lambda X: 1 / (1 + np.exp(-20 * (X[:, 0] - 1))))
    blue, white, pale, orange = (color_at(ax, (x, 0)) for x in (0, 1, 1.03, 2))
    assert blue.argmax() == 2 and orange.argmax() == pale.argmax() == 0
    assert white.min() > 0.99 > pale.min() > orange.min()
    (boundary,) = ax.collections[1].get_paths()
    assert np.allclose(boundary.vertices[:, 0], 1)
    assert ax.get_xlim() == (-3, 3) and ax.get_ylim() == (-1, 1)


def test_a_model_that_is_undecided_everywhere_gets_no_boundary():
    ax = shaded(lambda X: 0.5 + 1e-9 * X[:, 0])
    assert len(ax.collections) == 1 and color_at(ax, (2, 0)).min() > 0.99
