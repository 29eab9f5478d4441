"""Telling whether an output is still made from what its inputs now hold.

A step takes a `fingerprint` of the inputs of each of its outputs, and keeps
those in a `Record`. An output is stale when its fingerprint has changed.
"""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bookbuild.support.files import source_files, write_atomically


def fingerprint(*inputs: object) -> str:
    """A hash of files, of folders with all that is in them, and of values.

    A path must exist, so that a file which has moved is not silently missed.
    """
    total = hashlib.sha256()
    for each in inputs:
        if not isinstance(each, Path):
            total.update(f"{each!r}\0".encode())
            continue
        for file in source_files(each) if each.is_dir() else [each]:
            name = file.relative_to(each.parent).as_posix()
            total.update(name.encode() + b"\0" + file.read_bytes())
    return total.hexdigest()


@dataclass(frozen=True)
class Record:
    """A file of notes on a finished step. If it is damaged, it is empty."""

    path: Path

    def read(self) -> dict[str, Any]:
        """What was last written."""
        try:
            checksum, text = self.path.read_bytes().split(b"\n")
        except (FileNotFoundError, ValueError):
            return {}
        return json.loads(text) if checksum == _checksum(text) else {}

    def stale(self, wanted: Mapping[str, Any]) -> list[str]:
        """The outputs whose entry is missing, or is not the one wanted."""
        made = self.read()
        return [name for name in wanted if made.get(name) != wanted[name]]

    def erase(self) -> None:
        """Call this before changing the outputs: the build may be killed."""
        self.path.unlink(missing_ok=True)

    def write(self, made: Mapping[str, Any]) -> None:
        """Call this once the outputs are whole."""
        text = json.dumps(made).encode()
        write_atomically(self.path, _checksum(text) + b"\n" + text)


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
