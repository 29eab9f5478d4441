"""Checks on what the build assumes about the insides of other libraries.

``docs/upgrading.md`` lists every module that makes such an assumption.
"""

from bookbuild.support.errors import BookError


def require(holds: object, library: str, assumption: str) -> None:
    """Stop the build unless an assumption about a library still holds."""
    if not holds:
        raise BookError(
            f"This version of {library} does not work as the build expects: "
            f"{assumption}. See docs/upgrading.md."
        )


def replace(text: str, old: str, new: str, library: str) -> str:
    """``text.replace`` on a library's output, which must contain `old`."""
    require(old in text, library, f"it should write {old!r}")
    return text.replace(old, new)
