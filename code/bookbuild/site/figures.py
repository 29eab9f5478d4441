"""The archive of every numbered figure, as SVG and as a large PNG."""

import json
import re
import subprocess
import textwrap
import tomllib
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from bookbuild.support.background import started
from bookbuild.support.errors import BookError
from bookbuild.support.files import ROOT, archive, write_atomically
from bookbuild.support.npm import node_modules, program
from bookbuild.support.staleness import Record, fingerprint

ARCHIVE = "drawing-the-line-figures.zip"
SCRIPT = Path(__file__).with_suffix(".cjs")
DPI = 300
NOTE = """\
The figures of {title}

A file is named by its figure's number: 02-03 is Figure 2.3, and 00-04 is \
Figure 4, which stands outside the chapters. The PNG files have {dpi} dots \
per inch.

{terms}

Some figures show the data below, and the book says which. \
When you reuse such a figure, give the data's credit with it, and keep to its \
license."""


def note_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Remember each figure's SVG file. A solution holds no figure node."""
    app.env.metadata[app.env.docname]["figure-files"] = {
        figure["ids"][0]: image["uri"]
        for figure in doctree.findall(nodes.figure)
        for image in figure.findall(nodes.image)
        if figure["ids"] and image["uri"].endswith(".svg")
    }


def numbered_figures(env: BuildEnvironment) -> dict[str, Path]:
    """The SVG files, by names such as 02-03-perceptron-activations."""
    found = {}
    for docname, numbers in env.toc_fignumbers.items():
        for label, file in env.metadata[docname]["figure-files"].items():
            if number := numbers.get("figure", {}).get(label):
                chapter, count = (0, *number)[-2:]
                name = f"{chapter:02}-{count:02}-{label.removeprefix('fig-')}"
                found[name] = Path(env.srcdir, file)
    return dict(sorted(found.items()))


def note(app: Sphinx) -> str:
    """What the names mean, and the credits of the data."""
    table = SCRIPT.with_name("credits.toml").read_text("utf-8")
    terms = app.config.license or "No license has been granted for the book."
    text = NOTE.format(title=app.config.html_title, dpi=DPI, terms=terms)
    paragraphs = text.split("\n\n") + [
        f"{work['name']} ({work['license']}). {work['notice'].strip()} "
        f"{work['remark']}"
        for work in tomllib.loads(table)["work"]
        if work["remark"].startswith("Data")
    ]
    return "\n\n".join(textwrap.fill(each, 79) for each in paragraphs) + "\n"


def draw(pictures: dict[Path, Path]) -> None:
    """Draw each PNG file from its SVG, side by side in one Node process."""
    jobs = []
    for png, svg in pictures.items():
        points = re.findall(r'width="([\d.]+)pt"', svg.read_text("utf-8"))
        if not points:
            raise BookError(f"{svg} does not give its width in points")
        width = round(float(points[0]) / 72 * DPI)
        jobs.append({"svg": str(svg), "png": str(png), "width": width})
    sharp = node_modules() / "sharp"
    command = [program("node"), str(SCRIPT), str(sharp), str(DPI)]
    if subprocess.run(command, input=json.dumps(jobs).encode()).returncode:
        raise BookError("The figures were not drawn as PNG; see above.")


def write_archive(app: Sphinx) -> None:
    """Draw the figures that changed, and pack them if anything did."""
    folder = Path(app.doctreedir).parent / "figures"
    figures = numbered_figures(app.env)
    method = fingerprint(SCRIPT, DPI, ROOT / "package-lock.json")
    pngs = {
        name: folder / f"{fingerprint(svg, method)}.png"
        for name, svg in figures.items()
    }
    text, target = note(app), Path(app.outdir, ARCHIVE)
    record = Record(app.doctreedir / "site-figures.json")
    wanted = {ARCHIVE: fingerprint(text, pngs, Path(__file__))}
    if target.exists() and not record.stale(wanted):
        return
    record.erase()
    files = {"README.txt": folder / "README.txt"}
    write_atomically(files["README.txt"], text.encode())
    if new := {p: figures[n] for n, p in pngs.items() if not p.exists()}:
        draw(new)
    for name, svg in figures.items():
        files |= {f"svg/{name}.svg": svg, f"png/{name}.png": pngs[name]}
    for old in set(folder.iterdir()) - set(files.values()):
        old.unlink()
    inside = {f"{target.stem}/{name}": path for name, path in files.items()}
    write_atomically(target, archive(inside))
    record.write(wanted)


def start_archive(app: Sphinx, builder: Builder) -> None:
    """The figures have their numbers once Sphinx begins to write."""
    if builder.name == "html":
        started(write_archive, app)


def finish_archive(app: Sphinx, exception: Exception | None) -> None:
    """Wait for the archive."""
    if not exception and app.builder.name == "html":
        started(write_archive, app).result()


def setup(app: Sphinx) -> ExtensionMetadata:
    """Note the files once Sphinx has settled their paths."""
    app.connect("doctree-read", note_figures, priority=700)
    app.connect("write-started", start_archive)
    app.connect("build-finished", finish_archive, priority=900)
    return {"parallel_read_safe": True}
