"""The playground's speed in headless Chromium: 2-16-16-3 on 300 points.

The built site is served on loopback, so the start-up time leaves out a real
network's delay.
"""

import shutil
import statistics
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.table import Row
from bookbuild.serving.files import Handler
from bookbuild.support.files import ROOT

# The default run. An address with settings would load Python before the click.
PAGE = "book/playground.html"
UNITS = {
    "Click to first frame, nothing cached": "s",
    "Frames, 2-16-16-3 on 300 points": "a second",
    "Steps meanwhile, in batches of 32": "a second",
    "Longest pause of the page meanwhile": "ms",
}

# A frame counts when the page shows a new step. The playground begins slowly
# on purpose, so the rates are taken from step 2,000 on, for five seconds.
MEASURE = """async () => {
  const count = document.querySelector(".count");
  const step = () => Number(count.textContent.replace(/\\D/g, ""));
  async function paint() {
    await new Promise(requestAnimationFrame);
    const problem = document.querySelector(".problem").textContent;
    if (problem) throw new Error(problem);
  }
  const clicked = performance.now();
  document.querySelector("[name=train]").click();
  while (!document.querySelector(".playground.live")) await paint();
  const startup = (performance.now() - clicked) / 1000;
  while (step() < 2000) await paint();

  const [first, start] = [step(), performance.now()];
  let [frames, shown, now, longest] = [0, first, start, 0];
  while (now < start + 5000) {
    await paint();
    if (step() !== shown) [frames, shown] = [frames + 1, step()];
    longest = Math.max(longest, performance.now() - now);
    now = performance.now();
  }
  const seconds = (now - start) / 1000;
  return [startup, frames / seconds, (shown - first) / seconds, longest];
}"""


def visit(browser: Browser, address: str) -> list[float]:
    """The four numbers of one first visit, with every panel in view."""
    with browser.new_context(viewport={"width": 1400, "height": 1600}) as tab:
        page = tab.new_page()
        page.goto(address)
        return page.evaluate(MEASURE)


def measure(
    site: Path = ROOT / "_build" / "html", repeats: int = 3
) -> list[Row]:
    """The medians of `repeats` visits."""
    chromium = shutil.which("chromium")
    if not (chromium and (site / "book" / "playground.html").exists()):
        raise SystemExit("Install Chromium and run `make site` first.")
    handler = partial(Handler, directory=str(site))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = driver.chromium.launch(executable_path=chromium)
        address = f"http://127.0.0.1:{server.server_port}/{PAGE}"
        visits = [visit(browser, address) for _ in range(repeats)]
        server.shutdown()
    medians = map(statistics.median, zip(*visits, strict=True))
    pairs = zip(UNITS.items(), medians, strict=True)
    return [Row(name, value, unit) for (name, unit), value in pairs]
