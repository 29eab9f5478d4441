"""Serve the site on loopback, and rebuild it whenever a source is saved.

Run from the top of the project: ``python -m bookbuild.serve [PORT]``.
"""

import argparse
import threading
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path

from watchfiles import watch

from bookbuild.serving.files import Server
from bookbuild.serving.live import LiveHandler
from bookbuild.serving.standby import Standby
from bookbuild.serving.status import Board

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


def serve(port: int) -> None:
    """Build now and at every save. A failure leaves the server running."""
    board = Board()
    address = listen(port, board)
    # Polling keeps track of a file that an editor saves by replacing it.
    saves = watch(
        *filter(Path.exists, map(Path, SOURCES)),
        force_polling=True,
        poll_delay_ms=100,
        rust_timeout=500,
        yield_on_timeout=True,
    )
    first = next(saves)  # Watch before building, so that no save is missed.
    print(f"Serving {address}", flush=True)
    standby = Standby()
    try:
        for changes in chain([first], filter(None, saves)):
            board.begin()
            if not standby.suits(changes):
                standby.discard()
                standby = Standby()
            error = standby.build(on_pages=board.show_pages)
            board.end(error)
            print("Failed." if error else f"Rebuilt {address}", flush=True)
            standby = Standby()
    finally:
        standby.discard()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int, nargs="?", default=8000)
    with suppress(KeyboardInterrupt):
        serve(parser.parse_args().port)
