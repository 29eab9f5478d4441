"""The built book, served on loopback under a sub-path, and a browser.

Set BOOK_BUILD to test another ``_build`` folder than this checkout's.
"""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("BOOK_BUILD", ROOT / "_build")).resolve()
SUB_PATH = "/courses/drawing-the-line/"


class SubPathHandler(SimpleHTTPRequestHandler):
    def send_head(self):
        if not self.path.startswith(SUB_PATH):
            return self.send_error(404)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH))

    def log_message(self, *args):
        pass


@pytest.fixture(scope="session")
def build():
    """The ``_build`` folder."""
    return BUILD


@pytest.fixture(scope="session")
def site(build):
    """The site's address, ending in a slash."""
    html = build / "html"
    assert html.is_dir(), f"{html} is missing: run `make site` first"
    handler = partial(SubPathHandler, directory=html)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


@pytest.fixture
def page(browser, site):
    """A first visit. A script error, a missing file or a request to another
    host fails the test."""
    faults = []

    def is_outside(url):
        return url.startswith("http") and not url.startswith(site)

    def refuse(route):
        faults.append(f"request outside the site: {route.request.url}")
        route.abort()

    def check(response):
        if response.status >= 400:
            faults.append(f"{response.status} for {response.url}")

    context = browser.new_context(viewport={"width": 1400, "height": 900})
    context.route(is_outside, refuse)
    context.on("response", check)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    yield context.new_page()
    context.close()
    assert faults == []
