"""Paths over the contours of a loss."""

import numpy as np
from matplotlib.figure import Figure

from classifiers.plots.optimizers import race


def test_each_path_of_a_race_is_drawn_around_its_own_minimum():
    paths = {"a": np.array([[-9, 1], [-4, 0]]), "b": np.array([[-9, 1]])}
    ax = race(lambda x: (x**2).sum(axis=-1), paths, Figure().subplots())
    drawn = [line for line in ax.lines if line.get_linestyle() == "-"]
    for line, circle, text in zip(drawn, ax.patches, ax.texts, strict=True):
        assert np.allclose(
            line.get_xydata() - circle.center, paths[text.get_text()]
        )
    assert ax.patches[0].center[1] > ax.patches[1].center[1] + 3
