"""Writing files whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path


def write_all(contents: Mapping[Path, str | bytes]) -> None:
    """Write each file beside its path, and only then move them into place.

    Text is written as UTF-8. A link is followed, and a file that is replaced
    hands on its permissions.
    """
    drafts = {
        path: Path(path).resolve().with_name(f".{uuid.uuid4().hex}")
        for path in contents
    }
    try:
        for path, draft in drafts.items():
            with _reported_as(path):
                _write_draft(draft, contents[path], path)
        for path, draft in drafts.items():
            with _reported_as(path):
                draft.replace(path.resolve())
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _write_draft(draft: Path, content: str | bytes, path: Path) -> None:
    if isinstance(content, str):
        content = content.encode(errors="backslashreplace")
    replacing = path.exists()
    draft.touch(0o600 if replacing else 0o666, exist_ok=False)
    draft.write_bytes(content)
    if replacing:
        with suppress(AttributeError, OSError):  # Windows has no groups.
            os.chown(draft, -1, path.stat().st_gid)
        with suppress(PermissionError):  # Some drives have no permissions.
            shutil.copymode(path, draft)


@contextmanager
def _reported_as(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
