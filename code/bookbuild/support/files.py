"""Where the project is, and listing and safely writing its files."""

import io
import os
import re
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path

from classifiers.files import write_all

ROOT = Path(__file__).resolve().parents[3]
CODE = ROOT / "code"
#: Hidden files, editors' backups, and what Python leaves behind.
NOT_A_SOURCE = re.compile(r"^[.#]|(~|__pycache__|\.egg-info)$")


def source_files(folder: Path) -> list[Path]:
    """The files under a folder, without hidden or generated ones."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = filterfalse(NOT_A_SOURCE.search, folders)
        for name in filterfalse(NOT_A_SOURCE.search, names):
            found.append(Path(parent, name))
    return sorted(found)


def dates(paths: Iterable[Path]) -> dict[Path, int]:
    """When each file was saved. A folder stands for its source files."""
    found = {}
    for path in paths:
        for file in source_files(path) if path.is_dir() else [path]:
            with suppress(FileNotFoundError):
                found[file] = file.stat().st_mtime_ns
    return found


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that a killed build leaves all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_all({path: content})


def archive(files: Mapping[str, Path]) -> bytes:
    """A zip file that holds each file under the name given."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, path in files.items():
            packed.write(path, name)
    return content.getvalue()
