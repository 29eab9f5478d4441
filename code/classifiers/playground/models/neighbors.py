"""Nearest neighbors, which has no steps to take."""

import numpy as np

from classifiers import neighbors
from classifiers.arrays import Array
from classifiers.playground.models.base import Model, Scores


class NearestNeighbors(Model):
    """A vote among the k nearest training points, or all if they are fewer."""

    grid = 112  # Small k gives small islands.

    def start(self) -> None:
        """Be finished at once."""
        self.k = min(self.settings.k, len(self.X))
        self.state = "stored"

    def outputs(self, place: str) -> Array:
        """Each class's share of the votes."""
        queries = self.places[place]
        shares = neighbors.vote_shares(self.X, self.labels, queries, self.k)
        missing = self.settings.classes - shares.shape[1]
        return np.pad(shares, [(0, 0), (0, missing)])

    def axis(self) -> None:
        """No steps, so no curves."""

    def facts(self) -> dict[str, str]:
        """How many points are stored, and how many vote."""
        return {"Stored points": f"{len(self.X):,}", "Votes": f"{self.k:,}"}

    def remark(self, step: int, scores: Scores) -> str:
        """That there is nothing to train, and whether k is too large."""
        if self.settings.k >= len(self.X):
            return (
                f"There is nothing to train. With k = {self.settings.k:,} and "
                f"only {len(self.X):,} training points, all of them vote, so "
                "the prediction is the same everywhere."
            )
        return (
            "There is nothing to train: the model is complete once it has "
            "stored the training points. Change k to change the regions."
        )

    def lines(self, step: int) -> str:
        """The same vote."""
        return f"""\
from classifiers import neighbors
def classify(queries):
    return neighbors.predict(X, labels, queries, k={self.k})
"""
