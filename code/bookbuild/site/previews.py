"""Show a term, equation, figure, table or cited work beside a link to it.

Whenever a page is written, those parts are cut out of its HTML and saved
beside it, as ``NAME.previews.js``. So a preview is as fresh as its page, and
holds no text or glyph that the page lacks. It is a script because a page on a
disk can load nothing else. ``previews.js`` loads it on first use.
"""

import json
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from selectolax.lexbor import LexborHTMLParser, LexborNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from bookbuild.markup.glossary import entries
from bookbuild.slides.pairing import is_deck
from bookbuild.support.files import write_atomically

FOLDER = Path(__file__).parent
SUFFIX = ".previews.js"
NUMBERED = ["displaymath", "figure", "table"]
# For each kind of preview, where it is in a page and what its link says.
KINDS = {
    "term": ("dl.glossary > dt", "Go to the glossary"),
    "equation": ("div.equation[id]", "Go to the equation"),
    "figure": ("figure[id]", "Go to the figure"),
    "table": ("table[id]:has(> caption)", "Go to the table"),
    "citation": ("div.citation", "Go to the bibliography"),
}


def targets(env: BuildEnvironment) -> set[str]:
    """The addresses that have a preview, from the top of the site."""
    works: Any = env.get_domain("cite")
    places = [
        *((entry.docname, entry.anchor) for entry in entries(env)),
        *(
            (work.bibliography_key.docname, work.citation_id)
            for work in works.citations
        ),
        *(
            (docname, anchor)
            for docname, numbers in env.toc_fignumbers.items()
            for kind in NUMBERED
            for anchor in numbers.get(kind, {})
        ),
    ]
    return {f"{docname}.html#{anchor}" for docname, anchor in places}


def mark_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Tell ``previews.js`` which links have a preview."""
    if app.builder.name != "html":
        return
    previewed = targets(app.env)
    folder, name = posixpath.split(f"{docname}.html")
    for link in doctree.findall(nodes.reference):
        page, _, anchor = link.get("refuri", "").partition("#")
        path = posixpath.normpath(posixpath.join(folder, page or name))
        if f"{path}#{link.get('refid', anchor)}" in previewed:
            link["classes"].append("previewed")


def html(*parts: LexborNode) -> str:
    """The markup of some elements, one after another."""
    return "".join(part.html or "" for part in parts)


def excerpt(kind: str, element: LexborNode) -> str:
    """What a preview shows. Of a figure that moves, it has no controls."""
    if kind == "term":
        meaning = element
        while meaning.tag != "dd" and meaning.next:
            meaning = meaning.next
        return f"<dl>{html(element, meaning)}</dl>"
    if kind == "figure":
        return html(*element.css("img, figcaption"))
    return html(element.css("p")[0] if kind == "citation" else element)


def previews(body: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each anchor of a page that has a preview, and that preview."""
    page = LexborHTMLParser(body)
    for permalink in page.css("a.headerlink"):
        permalink.decompose()
    for kind, (selector, go) in KINDS.items():
        for element in page.css(selector):
            anchor = str(element.id)
            # The preview may be shown on the page that has these ids.
            for part in element.css("[id]"):  # the element itself included
                del part.attrs["id"]
            shown = excerpt(kind, element)
            yield anchor, {"kind": kind, "html": shown, "go": go}


def write_previews(
    app: Sphinx,
    docname: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    """Save the previews of the page that is being written."""
    if doctree is None or is_deck(docname):
        return
    path = Path(app.outdir, docname + SUFFIX)
    path.unlink(missing_ok=True)
    if found := dict(previews(context["body"])):
        script = f"document.currentScript.previews = {json.dumps(found)};\n"
        write_atomically(path, script.encode())


def remove_old_previews(app: Sphinx, error: Exception | None) -> None:
    """Delete those of pages that were renamed or removed."""
    for path in app.outdir.rglob(f"*{SUFFIX}"):
        name = path.relative_to(app.outdir).as_posix()
        if name.removesuffix(SUFFIX) not in app.env.found_docs:
            path.unlink()


def configure(app: Sphinx, config: Config) -> None:
    """Have Sphinx copy the script and the style sheet."""
    for name in "previews.js", "references.css":
        config.html_static_path.append(str(FOLDER / name))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Mark the links, and write what they show."""
    app.setup_extension("bookbuild.markup.citations")
    app.setup_extension("bookbuild.markup.glossary")
    app.connect("config-inited", configure, priority=400)
    app.add_css_file("references.css", priority=610)
    app.add_js_file("previews.js", loading_method="defer")
    app.connect("doctree-resolved", mark_links)
    app.connect("html-page-context", write_previews)
    app.connect("build-finished", remove_old_previews, priority=100)
    return {"parallel_read_safe": True}
