"""The histograms that a threshold cuts."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from classifiers.plots.scores import score_histograms


def test_the_filled_pieces_are_the_false_and_the_true_positive_rates():
    scores = np.array([0, 0.01, 0.02, 0.9, 0.01, 1])
    labels = np.array([0, 0, 0, 0, 1, 1])
    ax = score_histograms(scores, labels, 0.3, "ab", Figure().subplots())
    areas = []
    for patch in ax.patches:
        heights, edges, _ = patch.get_data()
        areas.append(heights[np.diff(edges) > 0].sum())
        if patch.get_fill():
            assert edges.min() == 0.3
    assert areas == pytest.approx([1 / 4, 1, -1 / 2, -1])
    assert ax.get_yticks()[0] > 0 > ax.get_yticks()[1]
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b"]
