"""Learning rate schedules (chapter 8)."""

import math
from collections.abc import Callable
from copy import deepcopy

from classifiers.arrays import Array
from classifiers.input_checks import check_count, check_positive
from classifiers.optimizers import Optimizer, check_optimizer

#: From the number of steps taken so far, the factor on the learning rate.
Schedule = Callable[[int], float]


def constant(t: int) -> float:
    """Leave the learning rate as it is."""
    return 1.0


def step_decay(every: int, factor: float) -> Schedule:
    """Multiply the learning rate by `factor` at intervals of `every` steps."""
    check_count("every", every)
    check_positive("factor", factor)
    return lambda t: factor ** (t // every)


def cosine(steps: int) -> Schedule:
    """Lower the learning rate along a cosine, to zero at step `steps`."""
    check_count("steps", steps)
    return lambda t: (1 + math.cos(math.pi * min(t / steps, 1))) / 2


def warm_up(steps: int, then: Schedule = constant) -> Schedule:
    """Raise the learning rate linearly, then follow the schedule `then`."""
    check_count("steps", steps)
    return lambda t: (t + 1) / steps if t < steps else then(t - steps)


class Scheduled:
    """An optimizer whose learning rate follows a schedule."""

    def __init__(self, optimizer: Optimizer, schedule: Schedule) -> None:
        check_optimizer(optimizer)
        self.optimizer, self.schedule = deepcopy(optimizer), schedule
        self.rate, self.t = optimizer.rate, 0

    def step(self, theta: Array, gradient: Array) -> None:
        self.optimizer.rate = self.rate * self.schedule(self.t)
        self.optimizer.step(theta, gradient)
        self.t += 1
