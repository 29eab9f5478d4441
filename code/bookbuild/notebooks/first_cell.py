"""A notebook's first code cell, which says how to get what is missing."""

import re
import textwrap
import tomllib
from pathlib import Path

from bookbuild.support.imports import libraries
from classifiers import __version__

BASE = "chapters"  # the extra of pyproject.toml that every notebook needs

# Version 1.0.0 has no __version__. Matplotlib brings `packaging`.
CHECK = '''\
# This cell only checks that the chapter's libraries are installed.
from importlib.util import find_spec

needed = """
{modules}
"""
advice = """
{advice}"""
if missing := [name for name in needed.split() if not find_spec(name)]:
    raise ModuleNotFoundError(f"Missing: {{', '.join(missing)}}.{{advice}}")

import classifiers
from packaging.version import Version

if Version(getattr(classifiers, "__version__", "1")) < Version("{version}"):
    raise ImportError(f"The package is older than this notebook.{{advice}}")'''


def check_cell(root: Path, code: list[str], wheel: str, folder: str) -> str:
    """The check for the cells in `code`. `folder` is the public address of
    the folder that holds the file named `wheel`, or "" if there is none."""
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))
    offered = {
        extra: set(map(_module, lines)) - {"numpy"}  # which all have
        for extra, lines in project["project"]["optional-dependencies"].items()
    }
    # Keras is installed with TensorFlow.
    used = {n.replace("keras", "tensorflow") for n in libraries(*code)}
    further = used - offered[BASE]
    extras = [BASE, *(name for name in offered if offered[name] & further)]
    modules = {module for name in extras for module in offered[name]}
    chosen = f"[{','.join(extras)}]"
    advice = ["Run this in a new cell, then restart the kernel:"]
    if folder:
        target = f"drawing-the-line{chosen} @ {folder}{wheel}"
    else:
        target = f"./{wheel}{chosen}"
        advice.insert(0, f"Put {wheel} beside this notebook.")
        advice.insert(1, "It is in the archive of all the book's notebooks.")
    advice.append(f'%pip install "{target}"\n')
    return CHECK.format(
        modules=textwrap.fill(" ".join(["classifiers", *sorted(modules)])),
        advice="\n".join(advice),
        version=__version__,
    )


def _module(requirement: str) -> str:
    """The name under which a required library is imported."""
    name = re.split(r"[^\w-]", requirement)[0]
    return "sklearn" if name == "scikit-learn" else name.replace("-", "_")
