"""Where the project is, and listing and safely writing its files."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path

from classifiers.files import write_all

ROOT = Path(__file__).resolve().parents[3]
CODE = ROOT / "code"


def source_files(folder: Path) -> list[Path]:
    """The files under a folder, without hidden or generated ones."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            part.startswith(".") or part.endswith(("__pycache__", ".egg-info"))
            for part in path.relative_to(folder).parts
        )
    )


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
