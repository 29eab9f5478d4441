"""What the playground asks of a model."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from classifiers.arrays import Array, Integers
from classifiers.metrics import accuracy
from classifiers.playground.pictures import vote_picture
from classifiers.playground.settings import Settings

#: The accuracy, and perhaps the loss, on each set of points.
Scores = dict[str, dict[str, float]]
NO_ROWS: Integers = np.array([], int)


class Pace(NamedTuple):
    """How fast the page runs a model: slowly at first, and then faster."""

    ramp: int = 30  # After every `ramp` steps, a frame takes one step more.
    pause: float = 0.0  # seconds between the first frames
    seconds: float = 0.008  # the longest that training goes without a frame


class Model(ABC):
    """A model in training, and all that the page shows of it.

    `places` holds the only points that it is ever asked about: "training",
    "grid", and "test" where there is one. So it can keep its answers.
    """

    #: The plane is sampled at `grid` × `grid` points.
    grid = 56
    pace = Pace()
    #: Whether halos mark each step's rows during Train too, not only Step.
    always_marks = False
    #: Whether rounding can change the outputs. If so, a run has a `Twin`.
    can_be_unstable = True

    def __init__(
        self, settings: Settings, places: dict[str, Array], labels: Integers
    ) -> None:
        self.settings, self.places = settings, places
        self.X, self.labels = places["training"], labels
        #: "ready" while there is a step to take, and then the reason why not.
        self.state = "ready"
        self.start()

    @abstractmethod
    def start(self) -> None:
        """Set the model up as it is at step 0."""

    def steps(self) -> Iterator[Integers]:
        """Take each step and yield the rows it used. Set `state` to stop."""
        return iter(())

    @abstractmethod
    def outputs(self, place: str) -> Array:
        """A number (B, M) for each point and class. The largest wins."""

    def score(self, Z: Array, labels: Integers) -> dict[str, float]:
        """The accuracy of outputs, and their loss if the model has one."""
        return {"accuracy": accuracy(Z.argmax(axis=1), labels)}

    def picture(self) -> dict[str, Any]:
        """The "leads" and "doubt" on the grid, and anything else to draw.

        By default, the outputs are taken to be shares of a vote.
        """
        return vote_picture(self.outputs("grid"))

    def axis(self) -> dict[str, Any] | None:
        """What the curves' steps count, and the "last" one if it is known."""
        return {"name": "step"}

    def facts(self) -> dict[str, str]:
        """Figures about the model itself, each under its name."""
        return {}

    @abstractmethod
    def remark(self, step: int, scores: Scores) -> str:
        """Why the run has ended, or its most pressing symptom, or ""."""

    @abstractmethod
    def lines(self, step: int) -> str:
        """Python that trains on X and labels, and defines `classify`."""
