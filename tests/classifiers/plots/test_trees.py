"""The drawings of a decision tree."""

from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from classifiers import trees
from classifiers.plots import COLORS
from classifiers.plots.trees import cuts, diagram


def test_each_node_is_under_its_parent_with_yes_on_the_left():
    tree = trees.train([[1], [2], [4], [6]], [0, 0, 1, 2], 3)
    ax = diagram(tree, Figure().subplots(), ["x"], ["a", "b", "c"])
    texts = [(text.get_text(), text.get_position()) for text in ax.texts]
    assert {text: at for text, at in texts if "\n" in text} == {
        "x ≤ 3?\n2, 1, 1": (0, 0),
        "a\n2, 0, 0": (-0.5, 1),
        "x ≤ 5?\n0, 1, 1": (0.5, 1),
        "b\n0, 1, 0": (0.25, 2),
        "c\n0, 0, 1": (0.75, 2),
    }
    assert ("yes", (-0.25, 0.5)) in texts and ("no", (0.25, 0.5)) in texts


def test_a_split_cuts_only_its_own_rectangle():
    X = [[1, 1], [1, 3], [1, 3], [1, 1], [5, 1], [5, 3]]
    tree = trees.train(X, [0, 0, 0, 0, 1, 2], 3)
    ax = Figure().subplots()
    ax.set(xlim=(0, 6), ylim=(0, 4))
    leaves, splits = cuts(tree, ax).collections
    assert [ends.tolist() for ends in splits.get_segments()] == [
        [[3, 0], [3, 4]],
        [[3, 2], [6, 2]],
    ]
    earlier, deepest = splits.get_linewidths()
    assert earlier < deepest
    corners = [path.get_extents().extents for path in leaves.get_paths()]
    colors = [to_hex(color).upper() for color in leaves.get_facecolors()]
    assert dict(zip(colors, map(list, corners), strict=True)) == {
        COLORS[0]: [0, 0, 3, 4],
        COLORS[1]: [3, 0, 6, 2],
        COLORS[2]: [3, 2, 6, 4],
    }
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 6), (0, 4))


def test_a_tree_with_no_split_is_one_rectangle():
    tree = trees.train([[1, 1], [2, 2]], [0, 1], 2, depth=0)
    figure = Figure()
    leaves, splits = cuts(tree, figure.subplots()).collections
    figure.draw_without_rendering()
    assert (len(leaves.get_paths()), len(splits.get_paths())) == (1, 0)
