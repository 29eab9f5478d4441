"""Serve the site while it is being rebuilt, and never pass off an old file.

Each page gets ``live.js``, which reloads it or says why it is out of date. A
download cannot say so: it waits for the build, and is refused if that fails.
"""

import json
import re
from contextlib import suppress
from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bookbuild.serving.files import Handler
from bookbuild.serving.status import Board

SCRIPT = Path(__file__).with_suffix(".js")
STATUS = "/_status"
#: A page, and what a page loads in order to be read.
FOR_READING = re.compile(
    r"/_(static|images|frames)/|(/|\.html|\.previews\.js)$"
)
NO_PAGE = b"<!DOCTYPE html><title>No page yet</title>"


class LiveHandler(Handler):
    """The site's files, and a stream of news about the build."""

    def __init__(self, *arguments: Any, board: Board, **options: Any) -> None:
        self.board = board
        super().__init__(*arguments, **options)

    def do_GET(self) -> None:
        """Answer a request, unless the reader has left meanwhile."""
        with suppress(ConnectionError):
            address = urlsplit(self.path).path
            if address == STATUS:
                self.send_news()
            elif FOR_READING.search(address):
                self.send_at_once(address)
            elif error := self.board.wait(lambda s: not s.building).error:
                self.send_error(503, "The last build failed", error)
            else:
                super().do_GET()

    def send_at_once(self, address: str) -> None:
        """Send a page with the script, and any other file as it is."""
        if not address.endswith(("/", ".html")):
            return super().do_GET()
        # Taken before the page is read, so that it is never the newer.
        version = self.board.status.version
        code, file = HTTPStatus.OK, Path(self.translate_path(self.path))
        if file.is_dir():
            file /= "index.html"
        if not file.is_file():
            code, file = HTTPStatus.NOT_FOUND, Path(self.directory, "404.html")
        page = file.read_bytes() if file.is_file() else NO_PAGE
        script = f"{SCRIPT.read_text('utf-8')}follow('{STATUS}', '{version}');"
        self.send_page(
            code, page + f'<script type="module">{script}</script>'.encode()
        )

    def send_news(self) -> None:
        """Send the status now and at every change, as server-sent events."""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        status = self.board.status
        while True:
            event = f"data: {json.dumps(asdict(status))}\n\n"
            self.wfile.write(event.encode())
            status = self.board.wait(status.__ne__)
