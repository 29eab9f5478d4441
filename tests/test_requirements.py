"""What is imported is declared, and what is declared has a tested version."""

import re
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from bookbuild.support.files import ROOT
from bookbuild.support.imports import libraries
from chapter_exercises import BOOK, CELL


def read(name):
    return (ROOT / name).read_text("utf-8")


def listed(name):
    return [
        Requirement(line.partition("#")[0])
        for line in read(name).splitlines()
        if line[:1].isalpha()
    ]


def declared():
    project = tomllib.loads(read("pyproject.toml"))
    extras = project["project"]["optional-dependencies"]
    lines = project["project"]["dependencies"]
    installed = re.search(r"-e \.\[(.*)\]", read("requirements.txt"))[1]
    lines += [line for name in installed.split(",") for line in extras[name]]
    return [*map(Requirement, lines), *listed("requirements.txt")]


def test_every_imported_library_is_declared():
    files = [*ROOT.glob("code/**/*.py"), *ROOT.glob("tests/**/*.py")]
    sources = [file.read_text("utf-8") for file in files]
    for page in BOOK.rglob("*.md"):
        cells = CELL.findall(page.read_text("utf-8"))
        sources += [cell.split("\n---\n")[-1] for cell in cells]
    sources = [s.split("]\n", s.startswith(":tags:"))[-1] for s in sources]
    ours = {
        path.stem for path in [*ROOT.glob("code/*"), *ROOT.glob("tests/*")]
    }
    names = {canonicalize_name(each.name) for each in declared()}
    providers = packages_distributions()
    used = libraries(*sources) - ours
    assert {"numpy", "nbclient", "scipy"} <= used
    for module in used:
        assert names & set(map(canonicalize_name, providers[module])), module


def test_every_declared_library_is_pinned_within_its_range():
    def applies(line):
        return line.marker is None or line.marker.evaluate()

    pins = {
        canonicalize_name(pin.name): str(pin.specifier).removeprefix("==")
        for pin in filter(applies, listed("constraints.txt"))
    }
    for each in filter(applies, declared()):
        assert pins[canonicalize_name(each.name)] in each.specifier
