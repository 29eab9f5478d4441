"""How the latest build stands, shared between the server's threads."""

import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Status:
    """A build writes the pages first, and then the downloads and search."""

    version: str  # of the pages: an open page with another one reloads
    writing_pages: bool = True
    building: bool = True
    error: str = ""


class Board:
    """The current status, which threads can change and wait for."""

    def __init__(self) -> None:
        self.status = Status(uuid.uuid4().hex)
        self._changed = threading.Condition()

    def begin(self) -> None:
        """A source has been saved."""
        self._set(writing_pages=True, building=True, error="")

    def show_pages(self) -> None:
        """The build has written every page, and all that the pages load."""
        self._set(writing_pages=False, version=uuid.uuid4().hex)

    def end(self, error: str) -> None:
        """The build is over. If it succeeded, `error` is empty."""
        self._set(writing_pages=False, building=False, error=error)

    def wait(self, wanted: Callable[[Status], bool]) -> Status:
        """The status, as soon as it is one that is wanted."""
        with self._changed:
            self._changed.wait_for(lambda: wanted(self.status))
            return self.status

    def _set(self, **changes: Any) -> None:
        with self._changed:
            self.status = replace(self.status, **changes)
            self._changed.notify_all()
