"""The picture of one update of the perceptron."""

import numpy as np
from matplotlib.figure import Figure

from classifiers import perceptron
from classifiers.plots.perceptron import update


def test_the_mistake_is_ringed_and_the_line_is_the_one_after_it():
    X, signs = np.array([[3.0, 1], [2, -2], [-2, 3]]), np.array([1, -1, 1])
    second = perceptron.train(X, signs).updates[1]
    ax = update(X, signs, second, Figure().subplots())
    (ring,) = [marks for marks in ax.collections if marks.zorder == 4]
    assert ring.get_offsets().tolist() == [[2, -2]]
    (line,) = ax.lines
    assert np.allclose(np.dot([line.get_xy1(), line.get_xy2()], [1, 3]), 0)
