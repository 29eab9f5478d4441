"""A decision tree, one level at a time."""

from collections.abc import Iterator
from typing import Any

from classifiers import trees
from classifiers.arrays import Array, Integers
from classifiers.playground.models.base import NO_ROWS, Model, Pace, Scores
from classifiers.playground.pictures import cuts

ENDINGS = {
    "pure": "The tree is finished: every leaf holds points of one class, so "
    "there is nothing left to split.",
    "limit": "The tree is finished: it has reached its depth limit. Some "
    "leaves still hold more than one class.",
    "inseparable": "The tree is finished: the only leaves with more than one "
    "class hold points at the same place, which no split can part.",
}


def count_leaves(tree: trees.Tree) -> int:
    """The number of nodes that test no feature."""
    return int((tree.feature < 0).sum())


class DecisionTree(Model):
    """The tree whose depth is the number of steps taken."""

    grid = 168  # Corners need a fine grid, and a tree predicts quickly.
    pace = Pace(ramp=100, pause=0.7)
    can_be_unstable = False  # Splits depend on counts and on order alone.

    def start(self) -> None:
        """Begin with one leaf, and look ahead to know where growth ends."""
        self.last = self.grown(self.settings.depth)
        self.grow_to(0)

    def grown(self, depth: int) -> trees.Tree:
        """The tree of a depth. With one seed, a deeper tree extends it."""
        s = self.settings
        return trees.train(self.X, self.labels, s.classes, depth, seed=s.seed)

    def grow_to(self, depth: int) -> None:
        """Show the tree of a depth, and stop if it is the last."""
        self.depth, self.tree = depth, self.grown(depth)
        if count_leaves(self.tree) < count_leaves(self.last):
            return
        if self.outputs("training").max(axis=1).min() == 1:
            self.state = "pure"
        elif depth == self.settings.depth:
            self.state = "limit"
        else:
            self.state = "inseparable"

    def steps(self) -> Iterator[Integers]:
        """One step for each level."""
        for depth in range(1, self.settings.depth + 1):
            self.grow_to(depth)
            yield NO_ROWS

    def outputs(self, place: str) -> Array:
        """The class fractions of each point's leaf."""
        return trees.probabilities(self.tree, self.places[place])

    def picture(self) -> dict[str, Any]:
        """The regions, and the splits, since many leave them unchanged."""
        lines = cuts(self.tree, self.places["grid"])
        return {**super().picture(), "cuts": lines}

    def axis(self) -> dict[str, Any]:
        """The depth, up to its limit."""
        return {"name": "depth", "last": self.settings.depth}

    def facts(self) -> dict[str, str]:
        """The tree's size."""
        leaves = count_leaves(self.tree)
        return {"Depth": f"{self.depth}", "Leaves": f"{leaves}"}

    def remark(self, step: int, scores: Scores) -> str:
        """Why the tree has stopped growing."""
        return ENDINGS.get(self.state, "")

    def lines(self, step: int) -> str:
        """The same tree, grown in one call."""
        s = self.settings
        return f"""\
from classifiers import trees
tree = trees.train(X, labels, classes={s.classes}, depth={step}, seed={s.seed})


def classify(X):
    return trees.probabilities(tree, X).argmax(axis=1)
"""
