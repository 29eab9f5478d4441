"""Serve the site on loopback and rebuild it whenever a source is saved.

Run from the top of the project: ``python -m bookbuild.serve [PORT]``.
"""

import argparse
import subprocess
import sysconfig
import threading
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from watchfiles import watch

SOURCES = ["book", "slides", "code", "_config.yml", "_toc.yml"]


class Handler(SimpleHTTPRequestHandler):
    """Files that the browser must not keep, served without a log."""

    # Python would ask Windows' registry, which may call a script plain text.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def send_error(self, code: int, *more: Any, **options: Any) -> None:
        """Answer a wrong address with the site's own page, as a host does."""
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.exists():
            return super().send_error(code, *more, **options)
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(page.read_bytes())

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Room for a whole class to connect at once. Python's default is five."""

    request_queue_size = 1024


def serve(port: int) -> None:
    """Serve until interrupted. A failed build leaves the server running."""
    handler = partial(Handler, directory="_build/html")
    try:
        server = Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise SystemExit(f"Cannot use port {port}: {error}") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    # Polling keeps track of a file that an editor saves by replacing it.
    changes = watch(
        *SOURCES,
        force_polling=True,
        raise_interrupt=False,
        rust_timeout=500,
        yield_on_timeout=True,
    )
    next(changes, None)  # Start watching before saying so.
    print(f"Serving http://127.0.0.1:{server.server_port}/", flush=True)
    command = Path(sysconfig.get_path("scripts"), "jupyter-book")
    for _ in filter(None, changes):
        failed = subprocess.run([command, "build", "."]).returncode
        print("Failed." if failed else "Rebuilt: reload the page.", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, nargs="?", default=8000)
    serve(parser.parse_args().port)
