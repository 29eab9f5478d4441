"""A build that is started before it is needed.

Loading Sphinx and the last build's state takes longer than writing a page. So
the server starts an ordinary ``jupyter-book build`` in advance, and this
extension holds it until a source is saved. Each process builds once, so
nothing that it remembers can outlive its build.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING

from watchfiles import Change

if TYPE_CHECKING:
    from sphinx.application import Sphinx

VARIABLE = "BOOK_STANDBY"
PAGES_DONE = "The pages are ready."
#: What a waiting build has loaded, beside the sources: the last build's state
#: and the libraries.
LOADED = ["_build/.doctrees/environment.pickle", sysconfig.get_path("purelib")]
COLOR = re.compile(r"\x1b\[[\d;]*m")


class Standby:
    """The server's end: a process that waits to be told to build."""

    def __init__(self) -> None:
        self.loaded = _times(LOADED)
        self.errors = TemporaryFile()  # noqa: SIM115
        command = Path(sysconfig.get_path("scripts"), "jupyter-book")
        variables = {VARIABLE: "1", "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [command, "build", "."],
            env=os.environ | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            encoding="utf-8",
            errors="replace",
        )

    def suits(self, changes: Iterable[tuple[Change, str]]) -> bool:
        """Whether only pages were edited, which it has not yet looked at."""
        return self.loaded == _times(LOADED) and all(
            change == Change.modified and file.endswith(".md")
            for change, file in changes
        )

    def build(self, on_pages: Callable[[], None]) -> str:
        """Let it run, and print its log. Return its error, if it fails."""
        assert self.process.stdin and self.process.stdout
        with suppress(OSError):  # It may have failed while starting.
            self.process.stdin.write("go\n")
            self.process.stdin.close()
        for line in self.process.stdout:
            print(line, end="", flush=True)
            if line.strip() == PAGES_DONE:
                on_pages()
        code = self.process.wait()
        self.errors.seek(0)
        log = COLOR.sub("", self.errors.read().decode(errors="replace"))
        print(log, end="", file=sys.stderr, flush=True)
        self.discard()
        return (log.strip() or f"It ended with code {code}.") if code else ""

    def discard(self) -> None:
        """End the process, if it is still there."""
        with self.process, self.errors:
            self.process.kill()


def wait(app: Sphinx) -> None:
    """Go on when the server says so, and end if the server has."""
    if not sys.stdin.readline():
        sys.exit()


def announce(app: Sphinx, exception: Exception | None) -> None:
    """Tell the server that open pages can reload."""
    if not exception:
        print(f"\n{PAGES_DONE}")


def _times(paths: list[str]) -> list[int]:
    return [os.stat(p).st_mtime_ns if os.path.exists(p) else 0 for p in paths]


def setup(app: Sphinx) -> None:
    """Wait before any page is looked at. Announce before the search and the
    downloads are written, which have priorities of 800 and more."""
    if os.environ.pop(VARIABLE, None):
        app.connect("builder-inited", wait, priority=1)
        app.connect("build-finished", announce, priority=700)
