"""A static host on loopback that notes every file it sends."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any, NamedTuple

from bookbuild.serving.files import Server


class Host(NamedTuple):
    """A site that is being served."""

    address: str  # ends in a slash
    sent: list[Path]  # in order, without those answered "not modified"


@contextmanager
def hosted(folder: Path, cache_control: str | None = None) -> Iterator[Host]:
    """Serve a folder. With no `cache_control`, send no validator either."""
    sent: list[Path] = []

    class Handler(SimpleHTTPRequestHandler):
        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Last-Modified":
                if not cache_control:
                    return
                super().send_header("Cache-Control", cache_control)
            super().send_header(keyword, value)

        def log_request(self, code: Any = "-", size: Any = "-") -> None:
            if code == HTTPStatus.OK:
                sent.append(Path(self.translate_path(self.path)))

        def log_message(self, *_: object) -> None:
            pass

    handler = partial(Handler, directory=str(folder))
    with Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Host(f"http://127.0.0.1:{server.server_port}/", sent)
        finally:
            server.shutdown()
