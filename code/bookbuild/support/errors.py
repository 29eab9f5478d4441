"""The error that stops a build with a message and no traceback."""

from docutils import nodes
from sphinx.util.logging import get_node_location


class BookError(SystemExit):
    """Something in the book or on this machine has to be mended.

    Jupyter Book would bury any ordinary exception under two tracebacks.
    """


def error_at(node: nodes.Node, message: str) -> BookError:
    """An error that names the file and line which ``node`` came from."""
    return BookError(f"{get_node_location(node)}: {message}")
