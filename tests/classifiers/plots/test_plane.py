"""What is drawn is what the model predicts, read back from the pixels."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from sklearn.linear_model import LogisticRegression

from classifiers import plots

GRID = np.mgrid[-0.9:0.9:10j, -0.9:0.9:10j].reshape(2, -1).T


@pytest.fixture
def ax():
    plt.switch_backend("agg")
    figure, ax = plt.subplots(figsize=(3, 3))
    ax.set(xlim=(-1, 1), ylim=(-1, 1))
    yield ax
    plt.close(figure)


def pixels(ax, points):
    ax.figure.canvas.draw()
    image = np.asarray(ax.figure.canvas.buffer_rgba())[::-1, :, :3] / 255
    x, y = ax.transData.transform(points).astype(int).T
    return image[y, x]


def shaded_classes(ax, points):
    tints = 0.84 + 0.16 * np.array([to_rgb(c) for c in plots.COLORS])
    gaps = np.abs(pixels(ax, points)[:, None] - tints).max(axis=2)
    assert (gaps.min(axis=1) < 0.01).all()
    return gaps.argmin(axis=1)


@pytest.mark.parametrize(
    ("w", "b"), [((1, 0), 0.2), ((0, 1), -0.4), ((1e6, 1), 0), ((1, -1), 0.1)]
)
def test_line_and_regions_agree_with_the_model(ax, w, b):
    plots.regions(lambda X: X @ w + b, ax)
    assert np.array_equal(shaded_classes(ax, GRID), GRID @ w + b > 0)
    plots.boundary(w, b, ax, linewidth=3)
    w = np.array(w, dtype=float)
    on_line = GRID / 3 - np.outer(GRID / 3 @ w + b, w) / (w @ w)
    assert pixels(ax, on_line).max() < 0.2
    assert ax.get_xlim() == ax.get_ylim() == (-1, 1)


def test_zero_weights_have_one_region_and_no_line(ax):
    plots.regions(lambda X: X @ [0.0, 0.0], ax)
    plots.boundary([0, 0], 0, ax)
    assert not ax.lines and not shaded_classes(ax, GRID).any()


def test_a_distant_line_leaves_the_view_on_the_data(ax):
    ax.autoscale()
    plots.scatter(GRID, GRID[:, 0] > 0, ax)
    plots.boundary([1, 1], 500, ax)
    assert np.abs(ax.axis()).max() < 1.1


@pytest.mark.parametrize("as_labels", [False, True])
def test_many_classes(ax, as_labels):
    def scores(X):
        return np.c_[X[:, 0], -X[:, 0], np.full(len(X), 0.4)]

    plots.regions(
        lambda X: scores(X).argmax(1) if as_labels else scores(X), ax
    )
    assert np.array_equal(shaded_classes(ax, GRID), scores(GRID).argmax(1))


def scatter_and_fit(ax, classes):
    """A model, and each class's color. The first class is out of view."""
    centers = np.array([[-0.7, 0], [0.7, 0], [0, 9]])[: len(classes)]
    X = np.roll(centers, len(classes) - 2, axis=0).repeat(5, axis=0)
    labels = np.repeat(classes, 5)
    plots.scatter(X, labels, ax, size=1)
    colors = [to_rgb(color) for color in plots.COLORS]
    marks = [tuple(points.get_facecolor()[0, :3]) for points in ax.collections]
    styles = dict(zip(classes, map(colors.index, marks), strict=True))
    assert len(set(styles.values())) == len(classes)
    return LogisticRegression().fit(X, labels), styles


@pytest.mark.parametrize("method", ["predict", "predict_proba"])
@pytest.mark.parametrize("top", [1, 9])
@pytest.mark.parametrize(
    "classes",
    [
        [0.0, 1.0, 2.0],
        [1.0, 2.0],
        [*"abc"],
        [-1, 0, 1],
        [-1.0, 1.0],
        [3, 5, 8],
    ],
)
def test_any_labels_get_the_colors_of_their_points(ax, classes, top, method):
    model, styles = scatter_and_fit(ax, classes)
    ax.set(ylim=(-1, top), aspect="auto")
    plots.regions(getattr(model, method), ax)
    points = np.array([[-0.5, 0.6], [0.5, 0.6], [-0.2, top - 0.5]])
    expected = [styles[label] for label in model.predict(points).tolist()]
    assert len(set(expected)) == (len(classes) if top == 9 else 2)
    assert shaded_classes(ax, points).tolist() == expected


@pytest.mark.parametrize("column", [1, [1]])
@pytest.mark.parametrize("classes", [[0, 1], [1.0, 2.0], ["no", "yes"]])
def test_a_probability_of_class_1(ax, classes, column):
    model, styles = scatter_and_fit(ax, classes)
    plots.regions(lambda X: model.predict_proba(X)[:, column], ax)
    expected = [styles[label] for label in model.predict(GRID).tolist()]
    assert shaded_classes(ax, GRID).tolist() == expected


@pytest.mark.parametrize(
    ("w", "b"),
    [((0, 0), b) for b in (-3, -1, -0.2, 0, 0.3, 1, 2)]
    + [((0.1, 0), 0.5), ((5, 0), 1), ((1e30, 0), 0)],
)
def test_logits_that_look_like_labels_or_probabilities(ax, w, b):
    scatter_and_fit(ax, [0, 1])
    plots.regions(lambda X: X @ w + b, ax, resolution=2)
    assert np.array_equal(shaded_classes(ax, GRID), GRID @ w + b > 0)


def test_kind_settles_what_the_answers_cannot(ax):
    plots.regions(lambda X: np.full(len(X), 0.3), ax, kind="probability")
    assert not shaded_classes(ax, GRID).any()
    with pytest.raises(ValueError, match="kind must be one of"):
        plots.regions(np.sum, ax, kind="odds")
