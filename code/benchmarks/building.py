"""Time the build beside stock Jupyter Book, on two copies of the book.

Stock Jupyter Book runs the same cells, with the same threads and figure
formats, through its own cache. It skips the markup that it does not know and
leaves the math to the browser, so it has less to do after running them.
"""

import os
import re
import shutil
import statistics
import subprocess
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.table import Row
from bookbuild.running import kernel
from bookbuild.support.files import ROOT

PROSE = "book/first-classifiers/perceptron.md"
MODULE = "code/classifiers/perceptron.py"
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
        for name in ["book", "code"]:
            shutil.copytree(root / name, folder / name)
        for file in filter(Path.is_file, root.iterdir()):
            shutil.copy(file, folder)
        (folder / "node_modules").symlink_to(root / "node_modules")
        self.variables = {"PYTHONPATH": str(folder / "code")}
        self.pages_run = 0

    def make_stock(self) -> None:
        """Drop the book's extensions, and keep the kernels' settings."""
        (self.folder / "_config.yml").write_text(STOCK_CONFIG)
        profile = self.folder / ".ipython" / "profile_default"
        profile.mkdir(parents=True)
        (profile / "ipython_kernel_config.py").write_text(
            f"c.InlineBackend.figure_formats = {FIGURE_FORMATS}"
        )
        self.variables |= kernel.SETTINGS | {"IPYTHONDIR": str(profile.parent)}

    def build(self, *arguments: str, edit: str = "") -> float:
        """The seconds that a build takes, after a line is added to `edit`."""
        if edit:
            with (self.folder / edit).open("a") as file:
                file.write("\nNone\n")  # Good as prose and as Python.
        scripts = sysconfig.get_path("scripts")
        path = {"PATH": scripts + os.pathsep + os.environ["PATH"]}
        start = time.perf_counter()
        done = subprocess.run(
            [Path(scripts, "jupyter-book"), "build", self.folder, *arguments],
            env=os.environ | self.variables | path,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise SystemExit(f"The build failed.\n{done.stderr}")
        self.pages_run = len(re.findall(r"\] ran book/", done.stdout))
        return time.perf_counter() - start


def measure(root: Path = ROOT, repeats: int = 3) -> list[Row]:
    """One cold build, and medians of the shorter ones. Needs `make site`."""
    rows: list[Row] = []
    tries = range(repeats)

    def add(name: str, seconds: list[float], peer: float | None) -> None:
        median = statistics.median(seconds)
        name = f"{name} (pages run: {ours.pages_run})"
        rows.append(Row(name, median, "s", peer))

    with TemporaryDirectory() as folder:
        ours = Copy(root, Path(folder, "ours"))
        stock = Copy(root, Path(folder, "stock"))
        stock.make_stock()
        cold = stock.build()
        prose = statistics.median(stock.build(edit=PROSE) for _ in tries)
        add("Cold build", [ours.build()], cold)
        add("Prose edit", [ours.build(edit=PROSE) for _ in tries], prose)
        # Stock outputs follow a module only when the cache is deleted.
        add("Module edit", [ours.build(edit=MODULE) for _ in tries], cold)
        pdf = [ours.build("--builder", "pdflatex") for _ in tries]
        add("PDF after the site", pdf, None)
    return rows
