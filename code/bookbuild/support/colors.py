"""Text that was written for a terminal, made fit for a page or a log."""

import re


def without_colors(text: str) -> str:
    """The text without the escape sequences that color it."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)
