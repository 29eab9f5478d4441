"""What stands in for any model until there is something to learn."""

from typing import Any

import numpy as np

from classifiers.arrays import Array
from classifiers.playground.models.base import Model, Scores


class Blank(Model):
    """No model, because the points have fewer than two classes."""

    can_be_unstable = False

    def start(self) -> None:
        """Refuse to train."""
        self.state = "empty"

    def outputs(self, place: str) -> Array:
        """The same for every class."""
        return np.zeros((len(self.places[place]), self.settings.classes))

    def picture(self) -> dict[str, Any]:
        """No regions."""
        return {}

    def remark(self, step: int, scores: Scores) -> str:
        """What is missing."""
        return "Place points of at least two classes on the plot."

    def lines(self, step: int) -> str:
        """A comment alone."""
        return "# Place points of at least two classes first.\n"
