"""Run XeLaTeX, and fail the build for what a printer would reject."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator

from sphinx.application import Sphinx
from sphinx.util import logging

from bookbuild.support.errors import BookError
from bookbuild.tex import DEBIAN_PACKAGES

logger = logging.getLogger(__name__)

NAME = "drawing-the-line"

# TeX exits with 0 after all of these but the first.
FAULTS = {
    r"! ": "bad TeX",
    r"Overfull \\hbox": "a line runs over the margin",
    r"Overfull \\vbox|.*Float too large": "something is taller than the page",
    r"Missing character": "a glyph is missing from the font",
    r"LaTeX Warning: .*eference .* undefined": "a reference is unresolved",
    r"LaTeX Warning: Label .* multiply defined": "a label is used twice",
}


def faults(log: str) -> Iterator[str]:
    """Each fault in TeX's log, with the last place noted before it."""
    place = f"{NAME}.tex"
    for line in log.splitlines():
        if line.startswith("Place: "):
            place = line.removeprefix("Place: ")
        for pattern, meaning in FAULTS.items():
            if re.match(pattern, line):
                yield f"{place}: in the PDF, {meaning}: {line}"


def require_tex() -> None:
    """Say how to install TeX, if it is missing."""
    if not (shutil.which("xelatex") and shutil.which("latexmk")):
        raise BookError(
            "The PDF needs TeX Live. On Debian or Ubuntu: sudo apt-get "
            f"install --no-install-recommends {DEBIAN_PACKAGES}"
        )


def typeset(app: Sphinx, error: Exception | None) -> None:
    """Turn the LaTeX that Sphinx has written into the PDF."""
    if error or app.builder.name != "latex":
        return
    logger.info("typesetting %s.pdf", NAME)
    # These are the options of Sphinx's Makefile, which `--builder pdflatex`
    # runs next and which so finds nothing to do. -gg discards the files of
    # an earlier run, which may have been cut short.
    command = ["latexmk", "-pdf", "-dvi-", "-ps-", "-gg"]
    run = subprocess.run(
        [*command, "-interaction=nonstopmode", "-halt-on-error", NAME],
        cwd=app.outdir,
        env=os.environ | {"max_print_line": "10000"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    log = app.outdir / f"{NAME}.log"
    for fault in dict.fromkeys(faults(log.read_text("utf-8", "replace"))):
        logger.warning("%s", fault)
    if run.returncode:
        logger.warning("latexmk failed; see %s\n%s", log, run.stderr[-1000:])
