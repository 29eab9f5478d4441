"""Hold a build that ``standby`` has started, and tell it of the pages."""

import os
import sys
from contextlib import suppress

from sphinx.application import Sphinx

from bookbuild.running.execution import survey
from bookbuild.serving.standby import PAGES_DONE, VARIABLE
from bookbuild.site.katex import typesetter


def wait(app: Sphinx) -> None:
    """Go on when the server says so, and end if the server has."""
    # Both keep their work. The build repeats them, and reports any error.
    with suppress(Exception, SystemExit):
        survey(app)
        typesetter()
    if not sys.stdin.readline():
        sys.exit()


def announce(app: Sphinx, exception: Exception | None) -> None:
    """Tell the server that open pages can reload."""
    if not exception:
        print(f"\n{PAGES_DONE}")


def setup(app: Sphinx) -> None:
    """Announce the pages ahead of the search and the downloads."""
    if os.environ.pop(VARIABLE, None):
        app.connect("builder-inited", wait, priority=900)
        app.connect("build-finished", announce, priority=700)
