"""The site's third-party scripts, styles and fonts, installed by npm."""

import functools
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from bookbuild.support.errors import BookError
from bookbuild.support.files import ROOT


def program(name: str) -> str:
    """The path of ``node`` or ``npm``."""
    path = shutil.which(name)
    if path is None:
        raise BookError(
            f"The website needs Node.js 20 or newer, and {name} was not "
            "found: install it from https://nodejs.org"
        )
    return path


def locked_packages(lock: Path) -> dict[str, dict[str, Any]]:
    """By folder, the packages that a lock file asks for on every platform."""
    packages = json.loads(lock.read_bytes())["packages"]
    return {
        folder: package
        for folder, package in packages.items()
        if folder and not package.get("optional")
    }


def locked_versions(lock: Path) -> set[tuple[str, str]]:
    """The same packages' folders and versions."""
    packages = locked_packages(lock)
    return {(folder, packages[folder]["version"]) for folder in packages}


@functools.cache
def node_modules(root: Path = ROOT) -> Path:
    """The folder of npm packages, brought up to date with the lock file."""
    folder = root / "node_modules"
    # npm writes this record last, so an interrupted install has none.
    installed = folder / ".package-lock.json"
    wanted = locked_versions(root / "package-lock.json")
    if not (installed.exists() and wanted <= locked_versions(installed)):
        command = [program("npm"), "ci", "--ignore-scripts", "--no-audit"]
        command += ["--no-fund", "--loglevel=error"]
        if subprocess.run(command, cwd=root).returncode:
            raise BookError(f"`npm ci` failed in {root}; its log is above.")
    return folder
