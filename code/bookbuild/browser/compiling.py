"""Compile the Python sources in some archives to bytecode.

A browser would otherwise compile them at every start, which is most of the
wait. Bytecode suits one version of Python, so Pyodide itself runs this file.
"""

import marshal
import re
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

#: What NumPy's wheel holds for those who test it or build against it.
UNUSED = re.compile(
    r"numpy/(f2py/|(.*/)?(tests|_examples|include)/|.*\.(pyi|pxd|a)$)"
)
#: The only sources that stay, so that a reader can look at the book's code.
WITH_SOURCE = "classifiers/"
#: Marks bytecode that is never compared with its source (PEP 552).
HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)


def compile_archive(path: Path) -> None:
    """Rewrite a zip file or a wheel, with the same bytes every time."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            if UNUSED.match(name):
                continue
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True)
                bytecode = HEADER + marshal.dumps(code)
                archive.writestr(ZipInfo(f"{name}c"), bytecode, ZIP_DEFLATED)
            if name.startswith(WITH_SOURCE) or not name.endswith(".py"):
                archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


if __name__ == "__main__":
    for archive_path in Path("/archives").iterdir():
        compile_archive(archive_path)
