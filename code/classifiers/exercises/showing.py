"""Values in a checker's message, short enough to read."""

from collections.abc import Mapping
from typing import Any

import numpy as np

MOST_ENTRIES = 16
MOST_CHARACTERS = 300


def given(arguments: Mapping[str, Any]) -> str:
    """Such as "w = [1, 2], b = 0"."""
    pairs = (f"{name} = {show(value)}" for name, value in arguments.items())
    return ", ".join(pairs) or "no arguments"


def show(value: Any) -> str:
    """A value on one short line."""
    return shorten(_spell(value, depth=0))


def shorten(text: str) -> str:
    """The text, cut off if it is long."""
    if len(text) <= MOST_CHARACTERS:
        return text
    return f"{text[:MOST_CHARACTERS]}..."


def _spell(value: Any, depth: int) -> str:
    if depth > 4:  # A list may contain itself.
        return "..."
    if isinstance(value, np.ndarray):
        if value.size > MOST_ENTRIES:
            return f"an array of shape {value.shape}"
        value = value.tolist()
    if isinstance(value, tuple | list):
        if len(value) > MOST_ENTRIES:
            return f"a {type(value).__name__} of {len(value):,} items"
        items = ", ".join(_spell(item, depth + 1) for item in value)
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    if isinstance(value, str):
        return repr(value)
    return getattr(value, "__name__", None) or " ".join(str(value).split())
