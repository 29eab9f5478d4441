"""A random forest, one tree at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from classifiers import forests, trees
from classifiers.arrays import Array, Integers
from classifiers.playground.models.base import Model, Pace, Scores
from classifiers.playground.models.tree import DecisionTree, count_leaves


class RandomForest(Model):
    """The forest that has as many trees as steps taken."""

    grid = DecisionTree.grid
    pace = Pace(ramp=30, pause=0.4, seconds=0.1)
    can_be_unstable = DecisionTree.can_be_unstable

    def start(self) -> None:
        """Begin with no trees."""
        self.forest: forests.Forest = []
        # With running totals, a frame costs no more as the forest grows.
        self.totals = {
            place: np.zeros((len(X), self.settings.classes))
            for place, X in self.places.items()
        }

    def steps(self) -> Iterator[Integers]:
        """One step for each tree. It uses the rows of its bootstrap sample."""
        s = self.settings
        for member in forests.one_by_one(
            self.X, self.labels, s.classes, s.depth, seed=s.seed
        ):
            self.forest.append(member)
            for place, X in self.places.items():
                self.totals[place] += trees.probabilities(member.tree, X)
            if len(self.forest) == s.trees:
                self.state = "limit"
            yield np.delete(np.arange(len(self.X)), member.out_of_bag)

    def outputs(self, place: str) -> Array:
        """The mean of the trees' probabilities."""
        return self.totals[place] / max(1, len(self.forest))

    def axis(self) -> dict[str, Any]:
        """The trees, up to the number asked for."""
        return {"name": "trees", "last": self.settings.trees}

    def facts(self) -> dict[str, str]:
        """The forest's size, and its out-of-bag accuracy at the end."""
        forest = self.forest
        facts = {"Trees": f"{len(forest)} of {self.settings.trees}"}
        if forest:
            leaves = np.mean([count_leaves(member.tree) for member in forest])
            facts["Mean leaves per tree"] = f"{leaves:.0f}"
        if self.state == "limit" and any(len(m.out_of_bag) for m in forest):
            share = forests.out_of_bag_accuracy(forest, self.X, self.labels)
            facts["Out-of-bag accuracy"] = f"{share:.1%}"
        return facts

    def remark(self, step: int, scores: Scores) -> str:
        """That the forest is complete."""
        if self.state == "ready":
            return ""
        return "The forest is finished: it has as many trees as you asked for."

    def lines(self, step: int) -> str:
        """The same trees, grown in one call."""
        s = self.settings
        if not step:
            return """\
def classify(X):
    return np.zeros(len(X), int)  # With no trees, the tie goes to class 0.
"""
        return f"""\
from classifiers import forests
forest = forests.train(
    X, labels, classes={s.classes}, trees={step}, depth={s.depth}, \
seed={s.seed}
)


def classify(X):
    return forests.probabilities(forest, X).argmax(axis=1)
"""
