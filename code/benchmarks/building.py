"""Time the build beside stock Jupyter Book, on two copies of the book.

Stock Jupyter Book runs the same cells, with the same threads and figure
formats, through its own cache. It has less to do: it draws no frames, skips
the markup that it does not know, and leaves the math to the browser.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import urljoin
from urllib.request import urlopen

from benchmarks import SCRIPTS
from benchmarks.table import Row
from bookbuild.running import kernel
from bookbuild.serving.live import STATUS
from bookbuild.support.files import ROOT

PROSE = "book/first-classifiers/perceptron.md"
MODULE = "code/classifiers/perceptron.py"
TYPING = 10  # seconds from the end of one build to the next save
FIGURE_FORMATS = ["svg", "pdf", "png"]  # for a site, a PDF and notebooks
STOCK_CONFIG = """\
execute:
  execute_notebooks: cache
  run_in_temp: true
  raise_on_error: true
  timeout: -1
exclude_patterns: [code, node_modules]
bibtex_bibfiles: [book/references.bib]
sphinx:
  config:
    include_patterns: ["book/**.md"]
"""


class Copy:
    """A copy of the project that can be edited and built."""

    def __init__(self, root: Path, folder: Path) -> None:
        self.folder = folder
        for name in ["book", "code", "slides"]:
            shutil.copytree(root / name, folder / name)
        for file in filter(Path.is_file, root.iterdir()):
            shutil.copy(file, folder)
        (folder / "node_modules").symlink_to(root / "node_modules")
        self.variables = os.environ | {
            "PATH": str(SCRIPTS) + os.pathsep + os.environ["PATH"],
            "PYTHONPATH": str(folder / "code"),
        }

    def make_stock(self) -> None:
        """Drop the book's extensions, and keep the kernels' settings."""
        (self.folder / "_config.yml").write_text(STOCK_CONFIG)
        profile = self.folder / ".ipython" / "profile_default"
        profile.mkdir(parents=True)
        (profile / "ipython_kernel_config.py").write_text(
            f"c.InlineBackend.figure_formats = {FIGURE_FORMATS}"
        )
        self.variables |= kernel.SETTINGS | {"IPYTHONDIR": str(profile.parent)}

    def edit(self, name: str) -> str:
        """Add a line that is good as prose and as Python, and return it."""
        line = str(time.time_ns())
        with (self.folder / name).open("a") as file:
            file.write(f"\n{line}\n")
        return line

    def build(self, edit: str = "") -> float:
        """The seconds that a build takes, after a line is added to `edit`."""
        if edit:
            self.edit(edit)
        start = time.perf_counter()
        done = subprocess.run(
            [SCRIPTS / "jupyter-book", "build", self.folder],
            env=self.variables,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"The build failed.\n{done.stderr}")
        return time.perf_counter() - start

    def edit_while_serving(self, repeats: int) -> list[tuple[float, float]]:
        """For each edit, the seconds to the new page and to the very end."""
        with subprocess.Popen(
            [sys.executable, "-m", "bookbuild.serve", "0"],
            cwd=self.folder,
            env=self.variables,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().split()[-1]
                Thread(target=server.stdout.read, daemon=True).start()
                return [self._served_edit(address) for _ in range(repeats)]
            finally:
                server.terminate()

    def _served_edit(self, address: str) -> tuple[float, float]:
        with urlopen(urljoin(address, STATUS)) as stream:
            events = (line.removeprefix(b"data:") for line in stream)
            news = map(json.loads, filter(bytes.strip, events))
            old = next(each for each in news if not each["building"])
            time.sleep(TYPING)
            line, start = self.edit(PROSE), time.perf_counter()
            next(each for each in news if each["version"] != old["version"])
            with urlopen(address + PROSE.replace(".md", ".html")) as page:
                assert line in page.read().decode()
            shown = time.perf_counter() - start
            last = next(each for each in news if not each["building"])
            assert not last["error"], last["error"]
            return shown, time.perf_counter() - start


def measure(root: Path = ROOT, repeats: int = 5) -> Iterator[Row]:
    """Long builds once, and medians of the short ones. Needs `make site`."""
    with TemporaryDirectory() as folder:
        ours = Copy(root, Path(folder, "ours"))
        stock = Copy(root, Path(folder, "stock"))
        stock.make_stock()
        cold = stock.build()
        yield Row("Cold build", ours.build(), "s", cold)

        pairs = [
            (ours.build(PROSE), stock.build(PROSE)) for _ in range(repeats)
        ]
        plain, peer = map(median, zip(*pairs, strict=True))
        served = ours.edit_while_serving(repeats)
        shown, ended = map(median, zip(*served, strict=True))
        yield Row("Prose edit, `make serve`: the page", shown, "s", peer)
        yield Row("Prose edit, `make serve`: everything", ended, "s", peer)
        yield Row("Prose edit, `make site`", plain, "s", peer)

        # Stock outputs follow a module only when the cache is deleted.
        yield Row("Edit to `perceptron.py`", ours.build(MODULE), "s", cold)
