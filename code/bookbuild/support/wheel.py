"""The package's wheel, for the notebooks and for the reader's browser."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bookbuild.support.errors import BookError
from bookbuild.support.files import source_files, write_atomically
from bookbuild.support.staleness import Record, fingerprint


def build_wheel(root: Path, build: Path) -> Path:
    """The wheel of the project at `root`, kept under `build` until stale."""
    package = root / "code" / "classifiers"
    about = [root / "pyproject.toml", *root.glob("README*")]
    about = sorted([*about, *root.glob("LICENSE*")])
    folder = build / "wheel"
    record = Record(folder / "sources.json")
    wanted = {"wheel": fingerprint(*about, package)}
    for wheel in folder.glob("*.whl"):
        if not record.stale(wanted):
            return wheel
    shutil.rmtree(folder, ignore_errors=True)
    # From a copy: setuptools would pack leftovers of its earlier builds.
    with TemporaryDirectory() as copy:
        for source in about + source_files(package):
            target = Path(copy, source.relative_to(root))
            write_atomically(target, source.read_bytes())
        done = subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "--no-isolation"],
            cwd=copy,
            env=os.environ | {"SOURCE_DATE_EPOCH": "0"},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise BookError(f"no wheel was built\n{done.stdout}{done.stderr}")
        (wheel,) = Path(copy, "dist").glob("*.whl")
        write_atomically(folder / wheel.name, wheel.read_bytes())
    record.write(wanted)
    return folder / wheel.name
