"""A build that is started before it is needed.

Loading Sphinx and the last build's state takes longer than writing a page. So
the server starts an ordinary ``jupyter-book build`` in advance, and the
extension ``waiting`` holds it until a source is saved. Each process builds
once, so nothing that it remembers can outlive its build.
"""

import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from bookbuild.support.colors import without_colors

VARIABLE = "BOOK_STANDBY"
PAGES_DONE = "The pages are ready."
#: What a waiting build has loaded, beside the sources: the last build's state
#: and the libraries.
LOADED = ["_build/.doctrees/environment.pickle", sysconfig.get_path("purelib")]


class Standby:
    """A process that waits to be told to build."""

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

    def suits(self, old: dict[Path, int], new: dict[Path, int]) -> bool:
        """Whether, by the sources' dates, only the text of pages changed."""
        return (
            self.process.poll() is None
            and self.loaded == _times(LOADED)
            and old.keys() == new.keys()
            and all(f.suffix == ".md" for f, _ in new.items() - old.items())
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
        log = without_colors(self.errors.read().decode(errors="replace"))
        print(log, end="", file=sys.stderr, flush=True)
        self.discard()
        return (log.strip() or f"It ended with code {code}.") if code else ""

    def discard(self) -> None:
        """End the process, if it is still there."""
        with self.process, self.errors:
            self.process.kill()


def _times(names: list[str]) -> list[int]:
    found = filter(Path.exists, map(Path, names))
    return [path.stat().st_mtime_ns for path in found]
