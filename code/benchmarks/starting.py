"""Python's start in the browser, beside stock Pyodide behind the same pages.

The sites are served on loopback, so the times leave out a network's delay.
"""

import json
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.hosting import Host, hosted
from benchmarks.table import Row
from benchmarks.weight import CHAPTER, kilobytes
from bookbuild.browser.runtime import FOLDER, listing, numpy_wheel
from bookbuild.support.files import ROOT
from bookbuild.support.npm import node_modules, program

HERE = Path(__file__).parent
PLAYGROUND = "book/playground"
WINDOW = ViewportSize(width=1400, height=1600)  # with every panel in view


class Visit(NamedTuple):
    """What followed a click."""

    seconds: float
    files: set[Path]


def copy_with_stock_python(site: Path, copy: Path) -> None:
    """The same pages, whose worker loads unmodified Pyodide and NumPy."""
    shutil.copytree(site, copy)
    shutil.copytree(node_modules() / "pyodide", copy / "stock")
    folder = copy / "_static" / FOLDER
    wheels = [
        numpy_wheel(ROOT / "_build" / "downloads"),
        *site.glob("notebooks/*.whl"),
    ]
    for wheel in wheels:
        shutil.copy(wheel, copy / "stock")
    names, worker = folder / "wheels.json", folder / "worker.js"
    names.write_text(json.dumps([wheel.name for wheel in wheels]))
    command = [program("npx"), "--no", "--", "esbuild", "--bundle", "--minify"]
    command += ["--format=esm", str(HERE / "stock_worker.js")]
    worker.write_bytes(subprocess.check_output(command, cwd=ROOT))
    manifest = {
        "editor": listing(folder / "editor.js"),
        "files": [listing(worker), listing(names)],
    }
    (folder / "runtime.json").write_text(json.dumps(manifest))


def click(page: Page, host: Host, name: str) -> Visit:
    """Open the chapter or the playground, and time its first use of Python."""
    page.goto(f"{host.address}{name}.html", wait_until="networkidle")
    page.add_script_tag(path=HERE / "clicks.js")
    host.sent.clear()
    action = "firstFrame()" if name == PLAYGROUND else "firstCheck()"
    seconds = page.evaluate(action)
    python = {file for file in host.sent if file.parent.name != "_images"}
    return Visit(seconds, python)


def first_visits(
    browser: Browser, hosts: list[Host], name: str, repeats: int
) -> list[Visit]:
    """Each host's median, of visits taken in turns with nothing cached."""

    def visit(host: Host) -> Visit:
        with browser.new_context(viewport=WINDOW) as context:
            return click(context.new_page(), host, name)

    rounds = [[visit(host) for host in hosts] for _ in range(repeats)]
    return list(map(statistics.median_low, zip(*rounds, strict=True)))


def measure(browser: Browser, site: Path, repeats: int) -> Iterator[Row]:
    """The waits, the downloads, and then the playground's pace."""
    with TemporaryDirectory() as folder:
        stock_site = Path(folder, "html")
        copy_with_stock_python(site, stock_site)
        with hosted(site) as host, hosted(stock_site) as stock:
            for name, what in [
                (PLAYGROUND, "Click to the playground's first frame"),
                (CHAPTER, "Click to a first checked exercise"),
            ]:
                visits = first_visits(browser, [host, stock], name, repeats)
                yield Row(what, visits[0].seconds, "s", visits[1].seconds)
            ours, peer = (kilobytes(v.files) / 1e3 for v in visits)
            yield Row("Download for that exercise, gzipped", ours, "MB", peer)
            ours, peer = (
                sum(file.stat().st_size for file in v.files) / 1e6
                for v in visits
            )
            yield Row("The same, uncompressed", ours, "MB", peer)

            with browser.new_context(viewport=WINDOW) as context:
                page = context.new_page()
                click(page, host, CHAPTER)
                again = kilobytes(click(page, host, PLAYGROUND).files)
                yield Row("Download for Python on a second page", again, "kB")
                frames, steps = page.evaluate("pace()")
            yield Row("Playground frames, default run", frames, "a second")
            yield Row("Playground steps meanwhile", steps, "a second")
