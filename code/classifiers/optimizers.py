"""Rules that turn a gradient into a step (chapter 8).

Each `step` changes theta in place. An optimizer remembers earlier gradients,
so make a new one for each run. Its memory starts as the number 0 and becomes
an array like theta at the first step.
"""

import inspect
import math
from dataclasses import dataclass, field
from typing import Any, Protocol

import numpy as np

from classifiers.arrays import Array
from classifiers.input_checks import check_between, check_positive


class Optimizer(Protocol):
    """The interface of an optimizer: a learning rate and a `step` method."""

    rate: float

    def step(self, theta: Array, gradient: Array) -> None: ...


@dataclass
class SGD:
    """Step against the gradient."""

    rate: float

    def step(self, theta: Array, gradient: Array) -> None:
        theta -= self.rate * gradient


@dataclass
class Momentum:
    """Step against a decaying sum of all the gradients so far."""

    rate: float
    beta: float = 0.9
    velocity: Array | float = field(default=0.0, repr=False)

    def step(self, theta: Array, gradient: Array) -> None:
        self.velocity *= self.beta
        self.velocity += gradient
        theta -= self.rate * self.velocity


@dataclass
class Nesterov(Momentum):
    """Nesterov momentum, with theta stored at the look-ahead point."""

    def step(self, theta: Array, gradient: Array) -> None:
        self.velocity *= self.beta
        self.velocity += gradient
        theta -= self.rate * (gradient + self.beta * self.velocity)


@dataclass
class RMSProp:
    """Divide each entry of the gradient by its recent root mean square."""

    rate: float
    beta: float = 0.99
    epsilon: float = 1e-8
    square: Array | float = field(default=0.0, repr=False)

    def step(self, theta: Array, gradient: Array) -> None:
        self.square *= self.beta
        self.square += (1 - self.beta) * gradient**2
        theta -= self.rate * gradient / (np.sqrt(self.square) + self.epsilon)


@dataclass
class Adam:
    """Divide the gradient's first moment by the root of its second moment."""

    rate: float = 0.001
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8
    t: int = field(default=0, repr=False)
    mean: Array | float = field(default=0.0, repr=False)
    square: Array | float = field(default=0.0, repr=False)

    def step(self, theta: Array, gradient: Array) -> None:
        self.t += 1
        self.mean *= self.beta1
        self.mean += (1 - self.beta1) * gradient
        self.square *= self.beta2
        self.square += (1 - self.beta2) * gradient**2
        # The bias corrections are single numbers. Applied to the learning
        # rate and to epsilon, they give the same step with less array work.
        c1 = 1 - self.beta1**self.t
        c2 = (1 - self.beta2**self.t) ** 0.5
        size = np.sqrt(self.square) + self.epsilon * c2
        theta -= (self.rate * c2 / c1) * self.mean / size


@dataclass
class AdamW(Adam):
    """Adam with decoupled weight decay, on every entry of theta."""

    weight_decay: float = field(default=0.01, kw_only=True)

    def step(self, theta: Array, gradient: Array) -> None:
        theta *= 1 - self.rate * self.weight_decay
        super().step(theta, gradient)


OPTIMIZERS = {
    "sgd": SGD,
    "momentum": Momentum,
    "rmsprop": RMSProp,
    "adam": Adam,
}


def check_optimizer(optimizer: Optimizer) -> None:
    """Refuse settings with which an optimizer cannot descend."""
    for name, value in _attributes(optimizer).items():
        if name in ("rate", "epsilon"):
            check_positive(name, value)
        elif name.startswith("beta"):
            check_between(name, value, 0, 1)
        elif name == "weight_decay":
            check_between(name, value, 0, math.inf)


def _attributes(optimizer: Optimizer) -> dict[str, Any]:
    """What `vars` gives, and also whatever is kept in `__slots__`."""
    slots = inspect.getmembers(type(optimizer), inspect.ismemberdescriptor)
    filled = [name for name, _ in slots if hasattr(optimizer, name)]
    names = [*getattr(optimizer, "__dict__", ()), *filled]
    return {name: getattr(optimizer, name) for name in names}
