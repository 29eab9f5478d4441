"""Serve the site on loopback, and rebuild it whenever a source is saved.

Run from the top of the project: ``python -m bookbuild.serve [PORT]``.
"""

import argparse
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from bookbuild.serving.files import Server
from bookbuild.serving.live import LiveHandler
from bookbuild.serving.standby import Standby
from bookbuild.serving.status import Board
from bookbuild.support.files import dates

SOURCES = [
    "book",
    "slides",
    "code",
    "_config.yml",
    "_toc.yml",
    "pyproject.toml",
    "package-lock.json",
]


def listen(port: int, board: Board) -> str:
    """Start the server on a thread of its own, and return its address."""
    handler = partial(LiveHandler, directory="_build/html", board=board)
    try:
        server = Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        raise SystemExit(f"Cannot use port {port}: {error}") from None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/"


def next_save(known: dict[Path, int]) -> dict[Path, int]:
    """The sources' dates, once they have changed and then stopped changing."""
    last = known
    while (now := dates(map(Path, SOURCES))) == known or now != last:
        time.sleep(0.2 if now == known else 0.02)
        last = now
    return now


def serve(port: int) -> None:
    """Build now and at every save. A failure leaves the server running."""
    board = Board()
    address = listen(port, board)
    print(f"Serving {address}", flush=True)
    built = dates(map(Path, SOURCES))
    standby = Standby()
    try:
        while True:
            error = standby.build(on_pages=board.show_pages)
            board.end(error)
            print("Failed." if error else f"Built {address}", flush=True)
            standby = Standby()
            saved = next_save(built)
            board.begin()
            if not standby.suits(built, saved):
                standby.discard()
                standby = Standby()
            built = saved
    finally:
        standby.discard()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, nargs="?", default=8000)
    with suppress(KeyboardInterrupt):
        serve(parser.parse_args().port)
