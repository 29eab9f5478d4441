"""A server for the built site, which behaves as a static host does."""

from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any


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
        self.send_page(code, page.read_bytes())

    def send_page(self, code: int, html: bytes) -> None:
        """Answer with this page."""
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(html)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Room for a whole class to connect at once. Python's default is five."""

    request_queue_size = 1024
