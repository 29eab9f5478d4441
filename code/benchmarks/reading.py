"""What a reader of the site downloads and waits for, in headless Chromium.

Build the site first.
"""

import shutil
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import starting, weight
from benchmarks.table import Row
from bookbuild.support.files import ROOT


def measure(
    site: Path = ROOT / "_build" / "html", repeats: int = 3
) -> Iterator[Row]:
    """A page's weight, and then all that concerns Python."""
    chromium = shutil.which("chromium")
    if not (chromium and (site / f"{weight.CHAPTER}.html").exists()):
        raise SystemExit("Install Chromium and run `make site` first.")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        yield weight.measure(browser, site)
        yield from starting.measure(browser, site, repeats)
