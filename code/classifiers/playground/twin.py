"""A test of whether rounding differences grow in a run.

Two computers round the same calculation differently in its last digit. In
most runs the difference stays that small. In an unstable run each step
magnifies it, until the two computers have different models.
"""

import numpy as np

from classifiers.playground.models.base import Model

#: The relative change of the inputs. It is some hundreds of times a rounding
#: error, so that the twin tends to drift away before another computer does.
CHANGE = 1e-13
#: Outputs this close count as equal. Converged SVMs are usually closer.
TOLERANCE = 0.01


class Twin:
    """A second copy of a model, whose inputs differ in their last digits."""

    def __init__(self, model: Model) -> None:
        self.original = model
        places = {
            name: X * (1 + CHANGE)
            for name, X in model.places.items()
            if name != "grid"
        }
        self.model = type(model)(model.settings, places, model.labels)
        self._steps = self.model.steps()

    def step(self) -> None:
        """Keep up with the original, which has just taken a step."""
        if self.model.state == "ready":
            next(self._steps, None)

    def differs(self) -> bool:
        """Whether the two models now give different outputs at any point."""
        return not all(
            np.allclose(
                self.model.outputs(place),
                self.original.outputs(place),
                rtol=0,
                atol=TOLERANCE,
            )
            for place in self.model.places
        )
