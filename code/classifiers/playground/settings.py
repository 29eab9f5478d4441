"""The playground's settings, and how they are written in a URL."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl

from classifiers.playground.kinds import KINDS

# Each choice, with the name that a reader sees.
CHOICES = {
    "data": {
        "clusters": "Gaussian clusters",
        "xor": "XOR",
        "circles": "circles",
        "spirals": "spirals",
        "penguins": "penguins",
        "drawn": "your own points",
    },
    "model": {model: kind.name for model, kind in KINDS.items()},
    "activation": {"relu": "ReLU", "tanh": "tanh", "sigmoid": "sigmoid"},
    "optimizer": {
        "sgd": "SGD",
        "momentum": "momentum",
        "rmsprop": "RMSProp",
        "adam": "Adam",
    },
}

MOST_STEPS = 1_000_000

# Each number's least and greatest value. Whole limits mean whole numbers.
LIMITS: dict[str, tuple[float, float]] = {
    "classes": (2, 5),
    "noise": (0.0, 3.0),
    "size": (10, 1000),
    "rate": (0.00001, 1000.0),
    "batch": (1, 1000),
    "decay": (0.0, 10.0),
    "seed": (0, 9999),
    "k": (1, 1000),
    "c": (0.001, 1000.0),
    "bandwidth": (0.01, 100.0),
    "depth": (1, 50),
    "trees": (1, 200),
    "step": (0, MOST_STEPS),
    "preferred": (2, 5),
}

# The page's form checks these two with the same patterns.
MOST_POINTS = 300
_WIDTH = r"([1-9]|[1-5][0-9]|6[0-4])"
_POINT = r"(-?[0-2](\.[0-9]{1,2})?_){2}[0-4]"
PATTERNS = {
    "hidden": rf"{_WIDTH}(, ?{_WIDTH}){{0,3}}",
    "points": rf"({_POINT}(,{_POINT}){{0,{MOST_POINTS - 1}}})?",
}

# The choices that cannot have five classes.
MOST_CLASSES = {"xor": 2, "penguins": 3, "perceptron": 2}

# The noise of each made-up dataset, unless another is given.
NOISE = {"clusters": 0.5, "xor": 0.3, "circles": 0.05, "spirals": 0.05}


@dataclass(frozen=True)
class Settings:
    """All the settings that determine a run."""

    data: str = "spirals"
    classes: int = 3
    noise: float = NOISE["spirals"]
    size: int = 300
    model: str = "network"
    hidden: tuple[int, ...] = (16, 16)
    activation: str = "tanh"
    optimizer: str = "adam"
    rate: float = 0.01
    batch: int = 32
    decay: float = 0.0
    seed: int = 0
    points: tuple[tuple[float, float, int], ...] = ()  # x_1, x_2, label
    k: int = 5
    c: float = 10.0
    bandwidth: float = 0.5
    depth: int = 20
    trees: int = 50
    step: int = 0  # where the page opens the run


def parse(query: str) -> Settings:
    """Read settings from a query string, the part of a URL after the ``?``."""
    given = {
        name: read_value(name, text)
        for name, text in parse_qsl(query, keep_blank_values=True)
    }
    # The number of classes that the form returns to is no part of the run.
    given.pop("preferred", None)
    settings = Settings(**given)
    if "noise" not in given and settings.data in NOISE:
        settings = replace(settings, noise=NOISE[settings.data])
    for choice in (settings.data, settings.model):
        most = MOST_CLASSES.get(choice, settings.classes)
        if given.get("classes", 0) > most:
            raise ValueError(
                f"{choice} allows at most {most} classes, "
                f"not {given['classes']}"
            )
        settings = replace(settings, classes=min(settings.classes, most))
    return settings


def read_value(name: str, text: str) -> Any:
    """One setting's value, or a ValueError that says what is allowed."""
    if name in CHOICES:
        if text in CHOICES[name]:
            return text
    elif name in LIMITS:
        low, high = LIMITS[name]
        with suppress(ValueError):
            if low <= (number := type(low)(text)) <= high:
                return number
    elif name not in PATTERNS:
        raise ValueError(f"the playground has no setting called {name!r}")
    elif re.fullmatch(PATTERNS[name], text):
        if name == "hidden":
            return tuple(int(width) for width in text.split(","))
        points = [point.split("_") for point in text.split(",") if point]
        return tuple((float(x), float(y), int(m)) for x, y, m in points)
    raise ValueError(f"{name} must be {allowed(name)}, not {text!r}")


def allowed(name: str) -> str:
    """The values that a setting can have, in words."""
    if name in CHOICES:
        return "one of " + ", ".join(CHOICES[name])
    if name in LIMITS:
        whole = isinstance(LIMITS[name][0], int)
        low, high = (f"{n:f}".rstrip("0").rstrip(".") for n in LIMITS[name])
        return f"a {'whole ' * whole}number from {low} to {high}"
    if name == "hidden":
        return "one to four widths from 1 to 64, such as 16,16"
    return f"up to {MOST_POINTS} points, such as 1.5_-2_0,0_0.25_1"


def describe(settings: Settings) -> str:
    """The settings that matter to this run, in words."""
    s = settings
    data = [CHOICES["data"][s.data], f"{s.classes} classes"]
    if s.data in NOISE:
        data += [f"{s.size} points", f"noise {s.noise:g}"]
    kind = KINDS[s.model]
    model = kind.description.format(**vars(s), **_phrases(s))
    parts = [", ".join(data), model]
    if s.data != "drawn" or "seed" in kind.settings.split():
        parts.append(f"seed {s.seed}")
    return "; ".join(parts)


def _phrases(settings: Settings) -> dict[str, str]:
    """The parts of a description that take more than one number to fill."""
    s = settings
    widths = " + ".join(map(str, s.hidden))
    layers = "hidden layers" if s.hidden[1:] else "a hidden layer"
    activation = CHOICES["activation"][s.activation]
    optimizer = CHOICES["optimizer"][s.optimizer]
    decay = f", weight decay {s.decay:g}" if s.decay else ""
    return {
        "layers": f"{layers} of {widths} {activation} units",
        "descent": f"{optimizer}, learning rate {s.rate:g}, "
        f"batches of {s.batch}{decay}",
        "forest": "one tree" if s.trees == 1 else f"{s.trees} trees",
    }
