"""One run of the playground: a model, its data, and its training progress."""

import math
import time
from itertools import islice

from classifiers.playground.models import MODELS
from classifiers.playground.models.base import NO_ROWS
from classifiers.playground.models.blank import Blank
from classifiers.playground.pictures import grid_points
from classifiers.playground.problems import make_problem
from classifiers.playground.settings import MOST_STEPS, Settings
from classifiers.playground.twin import Twin


class Run:
    """A training run that can be paused and inspected after any step."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        problem = self.problem = make_problem(settings)
        #: The standardized points of each set that has any.
        self.inputs = {
            name: (problem.scale(X), labels)
            for name, (X, labels) in problem.sets.items()
            if len(X)
        }
        X, labels = problem.sets["training"]
        kind = MODELS[settings.model] if len(set(labels)) > 1 else Blank
        places = {"training": X}  # This stays only if it is empty.
        places |= {name: X for name, (X, _) in self.inputs.items()}
        places["grid"] = problem.scale(grid_points(problem.view, kind.grid))
        self.model = kind(settings, places, labels)
        self.twin = Twin(self.model) if kind.can_be_unstable else None
        self.step = 0
        self.rows = NO_ROWS  # used by the last step
        self._steps = self.model.steps()

    @property
    def state(self) -> str:
        """Either "ready", or a word for why no step is left to take."""
        if self.model.state == "ready" and self.step == MOST_STEPS:
            return "longest"
        return self.model.state

    @property
    def unstable(self) -> bool:
        """Whether rounding differences have grown enough to show by now."""
        return self.twin is not None and self.twin.differs()

    def advance(self, steps: int, seconds: float = math.inf) -> None:
        """Take `steps` training steps, or as many as fit in `seconds`."""
        if self.state != "ready":
            return
        deadline = time.perf_counter() + seconds
        for rows in islice(self._steps, steps):
            self.step += 1
            self.rows = rows
            if self.twin:
                self.twin.step()
            if self.state != "ready" or time.perf_counter() > deadline:
                return
