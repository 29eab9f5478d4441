"""What a framework, or a file, must know to rebuild a network or its run."""

from dataclasses import fields
from typing import Any, NamedTuple

from classifiers.network import Network
from classifiers.nonlinearities import ACTIVATIONS
from classifiers.optimizers import OPTIMIZERS, Optimizer, check_optimizer
from classifiers.schedules import Schedule, Scheduled, constant


class Recipe(NamedTuple):
    """An optimizer's settings, without its state from earlier steps."""

    name: str  # a key of OPTIMIZERS
    rate: float
    schedule: Schedule
    settings: dict[str, float]  # its betas and its epsilon


def recipe(optimizer: Optimizer) -> Recipe:
    """Read the settings of one of the book's optimizers, scheduled or not."""
    rule: Any = optimizer
    schedule: Schedule = constant
    if isinstance(optimizer, Scheduled):
        rule, schedule = optimizer.optimizer, optimizer.schedule
    names = {kind: name for name, kind in OPTIMIZERS.items()}
    if type(rule) not in names:
        raise ValueError(
            f"the optimizer must be one of {[k.__name__ for k in names]} "
            f"from classifiers.optimizers, not {type(rule).__name__}"
        )
    check_optimizer(optimizer)
    settings = {
        field.name: float(getattr(rule, field.name))
        for field in fields(rule)
        if field.name.startswith(("beta", "epsilon"))
    }
    return Recipe(names[type(rule)], float(optimizer.rate), schedule, settings)


def activation_name(network: Network) -> str:
    """The key of the network's activation in ACTIVATIONS."""
    for name, activation in ACTIVATIONS.items():
        if activation is network.activation:
            return name
    raise ValueError(
        f"the activation must be one of {list(ACTIVATIONS)}, "
        f"not {network.activation!r}"
    )
