"""What a first visit to a chapter transfers, beside stock Jupyter Book."""

import gzip
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Browser, Page, Route

from benchmarks import SCRIPTS
from benchmarks.table import Row
from bookbuild.support.files import ROOT
from bookbuild.support.npm import node_modules

CHAPTER = "book/first-classifiers/perceptron"

# Stock but for the book's markup. With no cell run and one page to search,
# the peer is lighter than a whole stock book would be.
STOCK_CONFIG = """\
execute: {execute_notebooks: "off"}
sphinx:
  extra_extensions:
    - bookbuild.markup.exercises
    - bookbuild.markup.formulas
    - bookbuild.markup.terms
"""


def kilobytes(files: Iterable[Path]) -> float:
    """What a server that compresses with gzip sends for these files."""
    contents = [file.read_bytes() for file in files]
    return sum(min(len(c), len(gzip.compress(c, 6))) for c in contents) / 1000


def first_visit(page: Page, html: Path) -> set[Path]:
    """The files that a page on disk loads, figures aside.

    Requests for MathJax are answered from its npm package.
    """
    files = set()

    def load(route: Route) -> None:
        address = urlsplit(route.request.url)
        if address.scheme == "file":
            file = Path(url2pathname(address.path))
        else:
            name = address.path.removeprefix("/npm/mathjax@3/")
            file = node_modules() / "mathjax" / name
        files.add(file)
        route.fulfill(path=file)

    page.route("**/*", load)
    page.goto(html.as_uri(), wait_until="networkidle")
    page.evaluate("document.fonts.ready")
    return {file for file in files if file.parent.name != "_images"}


def build_stock(folder: Path) -> Path:
    """Build the chapter with stock Jupyter Book, and return its site."""
    source = folder / f"{CHAPTER}.md"
    source.parent.mkdir(parents=True)
    shutil.copy(ROOT / f"{CHAPTER}.md", source)
    shutil.copytree(ROOT / "code/classifiers", folder / "code/classifiers")
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: {CHAPTER}\n")
    (folder / "_config.yml").write_text(STOCK_CONFIG)
    command = SCRIPTS / "jupyter-book"
    subprocess.run([command, "build", folder], check=True, capture_output=True)
    return folder / "_build" / "html"


def measure(browser: Browser, site: Path) -> Row:
    """Visit the same chapter on the built site and on a stock one."""

    def weigh(folder: Path) -> float:
        with browser.new_page() as page:
            return kilobytes(first_visit(page, folder / f"{CHAPTER}.html"))

    with tempfile.TemporaryDirectory() as folder:
        ours, peer = weigh(site), weigh(build_stock(Path(folder)))
    name = "First visit to chapter 2, figures aside, gzipped"
    return Row(name, ours, "kB", peer)
