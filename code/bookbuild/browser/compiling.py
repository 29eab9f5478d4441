"""Replace the Python sources in some archives with their bytecode.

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
                # The zeros say that there is no source to compare with.
                content = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
                name += "c"
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


if __name__ == "__main__":
    for archive_path in Path("/archives").iterdir():
        compile_archive(archive_path)
