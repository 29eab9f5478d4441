"""The cache of executed pages: one file a page, trusted only while current.

An entry records the cells that ran, the project files they loaded, and the
versions of the libraries they loaded. It is a miss once any of them differs.
"""

import sys
import time
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from bookbuild.running import forking, kernel, svg
from bookbuild.support.files import source_files
from bookbuild.support.staleness import Record, fingerprint

# The list of Sphinx extensions: loaded with bookbuild.results, never used.
IGNORED = "bookbuild/__init__.py"
# In place of a hash, so that the entry is a miss whatever the file holds.
EDITED = "edited during the run"


class PageFailed(Exception):
    """A cell failed. The message names its page and line."""


@dataclass
class Run:
    """What one execution of a page gave, and what it depended on."""

    key: str
    started: float
    seconds: float
    files: dict[str, str]
    versions: dict[str, str]
    outputs: list[list[Any]]


@dataclass
class Page:
    """A page's code cells, and where its entry and the project's code are."""

    name: str
    cells: list[kernel.Cell]
    entry: Path
    code: Path

    @property
    def key(self) -> str:
        """A hash of the cells and of the way in which they are run."""
        how = Path(kernel.__file__), Path(svg.__file__), kernel.STARTUP
        return fingerprint(*how, str(sys.version_info), self.cells)

    def last_run(self) -> Run | None:
        """The stored run, current or not; None if missing or damaged."""
        return _stored_run(self.entry, _stamp(self.entry))

    def is_current(self, run: Run) -> bool:
        """Whether running the page now would repeat `run`."""
        return (
            run.key == self.key
            and run.versions.items() <= _installed().items()
            and all(
                (self.code / name).is_file()
                and fingerprint(self.code / name) == expected
                for name, expected in run.files.items()
            )
        )

    def run(self, server: forking.Server | None = None) -> Run:
        """Execute the page and store the result."""
        key, started = self.key, time.time()
        before = {path: _stamp(path) for path in source_files(self.code)}
        result = kernel.execute(self.cells, self.code, server)
        if result.failure:
            raise PageFailed(f"{self.name}:{result.failure}")
        loaded = {Path(file) for _, file in result.modules if file}
        loaded.discard(self.code / IGNORED)
        files = {
            path.relative_to(self.code).as_posix(): (
                fingerprint(path)
                if before.get(path) == _stamp(path)
                else EDITED
            )
            for path in {*before, *source_files(self.code)}
            if _loaded_with(path) in loaded
        }
        versions = {
            distribution: _installed()[distribution]
            for name, _ in result.modules
            for distribution in _distributions().get(name, [])
        }
        seconds = time.time() - started
        run = Run(key, started, seconds, files, versions, result.outputs)
        Record(self.entry).write(vars(run))
        return run


@cache
def _stored_run(entry: Path, stamp: int) -> Run | None:
    try:
        return Run(**Record(entry).read())
    except TypeError:
        return None


def _loaded_with(path: Path) -> Path:
    """A module itself; for a data file, the package that holds it."""
    if path.suffix == ".py":
        return path
    packages = (folder / "__init__.py" for folder in path.parents)
    return next(filter(Path.exists, packages), path)


def _stamp(path: Path) -> int:
    return path.stat().st_mtime_ns if path.exists() else 0


@cache
def _installed() -> dict[str, str]:
    # Reversed, so that the first on the import path wins.
    found = [each.metadata for each in metadata.distributions()][::-1]
    return {each["Name"]: each["Version"] for each in found}


_distributions = cache(metadata.packages_distributions)
