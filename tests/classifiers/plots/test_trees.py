"""The diagram of a decision tree."""

from matplotlib.figure import Figure

from classifiers import trees
from classifiers.plots.trees import diagram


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
