"""The search: the book's sections as text, for MiniSearch to rank.

Every page loads ``static/``, which is the box. Opening it loads the text and
``engine.js``. Both are plain scripts, because a page that was opened from a
disk may neither fetch a file nor import a module.
"""

import json
import subprocess
from collections.abc import Iterator
from itertools import filterfalse
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from bookbuild.site.search.sections import read_page
from bookbuild.slides.pairing import is_deck
from bookbuild.support.errors import BookError
from bookbuild.support.files import ROOT, write_atomically
from bookbuild.support.npm import node_modules, program
from bookbuild.support.staleness import Record, fingerprint
from bookbuild.support.upstream import require

FOLDER = Path(__file__).parent
TEXT = "searchindex.js"
ENGINE = "_static/search-engine.js"


def configure(app: Sphinx, config: Config) -> None:
    """Have the box's script and style sheet copied to the site."""
    config.html_static_path.append(str(FOLDER / "static"))


def stop_sphinx_search(app: Sphinx) -> None:
    """Keep Sphinx from writing an index and a search page of its own."""
    if type(app.builder) is StandaloneHTMLBuilder:
        require(app.builder.search, "Sphinx", "its builder should have search")
        app.builder.search = False


def search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    """The page that answers ``search.html?q=...``."""
    yield "search", {"title": "Search"}, "search-page.html"


def write_text(app: Sphinx) -> None:
    """Write the sections of all pages, parsing only those that changed."""
    record = Record(app.doctreedir / "search-text.json")
    known, reader = record.read(), fingerprint(FOLDER)
    pages = {}
    for docname in sorted(filterfalse(is_deck, app.env.found_docs)):
        address = f"{docname}.html"
        file = app.outdir / address
        key = fingerprint(reader, address, file)
        if key not in known:
            known[key] = read_page(address, file.read_text("utf-8"))
        pages[key] = known[key]
    record.write(pages)
    sections = [section for page in pages.values() for section in page]
    text = json.dumps(sections, ensure_ascii=False, separators=(",", ":"))
    script = f"window.bookSections = {text};\n"
    write_atomically(app.outdir / TEXT, script.encode())


def write_engine(app: Sphinx) -> None:
    """Bundle ``engine.js`` with its libraries, if any of them changed."""
    record = Record(app.doctreedir / "search-engine.json")
    wanted = {ENGINE: fingerprint(FOLDER, ROOT / "package-lock.json")}
    target = app.outdir / ENGINE
    if record.stale(wanted) or not target.exists():
        record.erase()
        bundler = [FOLDER / "bundle.cjs", node_modules() / "esbuild"]
        if subprocess.run([program("node"), *bundler, target]).returncode:
            raise BookError("The search did not bundle; see above.")
        record.write(wanted)


def write_search(app: Sphinx, error: Exception | None) -> None:
    """Write what the box loads, once the pages exist."""
    if error or app.builder.name != "html":
        return
    write_text(app)
    write_engine(app)
    # The text outweighs a chapter, so a theme must not bring it back.
    page = (app.outdir / f"{app.config.root_doc}.html").read_text("utf-8")
    require(
        TEXT not in page and "pst-search-dialog" not in page,
        "the theme",
        "its search should be in the blocks extrahead and search_dialog",
    )


def setup(app: Sphinx) -> ExtensionMetadata:
    """Put our search in the place of Sphinx's."""
    app.connect("config-inited", configure, priority=400)
    app.connect("builder-inited", stop_sphinx_search)
    app.connect("html-collect-pages", search_page)
    app.connect("build-finished", write_search, priority=800)
    app.add_css_file("search.css", priority=610)
    app.add_js_file("search.js", loading_method="defer")
    return {"parallel_read_safe": True}
