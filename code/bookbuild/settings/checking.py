"""Refuse a setting of ours that Jupyter Book would silently pass over.

A ``show_solutions`` that went unnoticed would publish the solutions.
"""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from sphinx.application import Sphinx
from sphinx.config import Config

from bookbuild.support.errors import BookError

Place = tuple[str, ...]

SPHINX = ("sphinx", "config")
#: Where each setting belongs, and its type.
SETTINGS: dict[str, tuple[Place, type]] = {
    "show_solutions": (SPHINX, bool),
    "course_chapters": (SPHINX, list),
    "license": (SPHINX, str),
    "author": ((), str),
    "copyright": ((), str),
    "baseurl": (("html",), str),
}
KINDS = {
    bool: "true or false, without quotes",
    str: "text, in quotes",
    list: "a list, such as [1, 2, 7]",
}


def entries(value: Any, place: Place = ()) -> Iterator[tuple[Place, str, Any]]:
    """Every key of a YAML document, with its place and its value."""
    if isinstance(value, list):
        for item in value:
            yield from entries(item, place)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield place, str(key), inner
            yield from entries(inner, (*place, str(key)))


def meant(key: str) -> str | None:
    """The setting that a key is, or looks like a slip for."""
    if "solution" in key.lower():
        return "show_solutions"
    close = get_close_matches(key.lower(), SETTINGS, n=1, cutoff=0.8)
    return close[0] if close else None


def faults(text: str, known: set[str]) -> Iterator[str]:
    """What is wrong in a ``_config.yml``. `known` are Sphinx's settings."""
    for place, key, value in entries(yaml.safe_load(text)):
        name = meant(key)
        if name:
            home, kind = SETTINGS[name]
            if (place, key) != (home, name):
                under = " ".join(f"{part}:" for part in home)
                where = f"under {under}" if home else "at the top level"
                yield f"{key} has no effect there: write {name} {where}"
            elif not isinstance(value, kind):
                yield f"{key} must be {KINDS[kind]}, not {value!r}"
        elif place == SPHINX and key not in known:
            yield f"{key} is not a setting"
    # YAML keeps only the last of two equal keys, or of two equal sections.
    yield from repeated(yaml.compose(text))


def repeated(node: yaml.Node | None) -> Iterator[str]:
    """A complaint for each key that stands twice in one mapping."""
    if isinstance(node, yaml.MappingNode):
        keys = [key.value for key, _ in node.value]
        for key in sorted({key for key in keys if keys.count(key) > 1}):
            yield f"{key} is set twice"
        for _, inner in node.value:
            yield from repeated(inner)


def check(app: Sphinx, config: Config) -> None:
    """Stop before anything is built."""
    text = Path(app.srcdir, "_config.yml").read_text("utf-8-sig")
    if found := list(faults(text, {setting.name for setting in config})):
        raise BookError("\n".join(f"_config.yml: {each}" for each in found))


def setup(app: Sphinx) -> None:
    """Check ahead of the extensions that read the settings."""
    app.connect("config-inited", check, priority=100)
