"""What a public site needs: links to the other editions, previews, a
sitemap and a page for wrong addresses."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from docutils import nodes
from jinja2 import Template
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from bookbuild.labs import builder as labs
from bookbuild.notebooks.builder import ARCHIVE, notebook_address
from bookbuild.pdf.link import PDF, has_current_pdf
from bookbuild.settings.addresses import addresses
from bookbuild.site import figures
from bookbuild.slides.pairing import decks_of, is_deck
from bookbuild.support.files import write_atomically

NOT_FOUND = Path(__file__).parent / "404.html"


class EditionLinks(nodes.General, nodes.Element):
    """The line under a title. It holds no text, so the search skips it."""


def edition_links(app: Sphinx, docname: str) -> list[str]:
    """A page's links to the other editions."""
    public, root = addresses(app.config), "../" * docname.count("/")
    links = []
    if address := notebook_address(app.env, docname):
        links.append(_link("This chapter’s notebook", address, download=True))
        if lab := labs.lab_address(app.env, docname):
            links.append(_link("Lab (exercises only)", lab, download=True))
        # A notebook in Colab installs the wheel from the public site.
        if public.site and public.repository:
            notebook = address.rpartition("/")[2]
            links.append(_link("Open in Colab", public.colab(notebook)))
    for deck in decks_of(app.env, docname)[:1]:
        links.append(_link("Slides", f"{root}{quote(deck)}.html"))
    links.append(_link("All notebooks", root + ARCHIVE, download=True))
    if not address:  # A chapter's line is long enough without these.
        for name, kind in {"All labs": labs, "All figures": figures}.items():
            links.append(_link(name, root + kind.ARCHIVE, download=True))
    if has_current_pdf(app):
        links.append(_link("The book as a PDF", root + PDF))
    if public.repository:
        links.append(_link("Suggest an edit", public.edit(docname)))
    return links


def add_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put the links under the title."""
    if app.builder.name == "html" and not is_deck(docname):
        links = edition_links(app, docname)
        doctree.next_node(nodes.section).insert(1, EditionLinks(links=links))


def visit_links(self: HTML5Translator, node: EditionLinks) -> None:
    """Write them on one line."""
    self.body.append(f'<p class="editions">{" · ".join(node["links"])}</p>\n')
    raise nodes.SkipNode


def add_preview(
    app: Sphinx,
    docname: str,
    template: str,
    context: dict[str, Any],
    doctree: nodes.document | None,
) -> None:
    """Describe the page to sites that show a preview of a link."""
    if doctree is None:
        return
    preview = {
        "site_name": app.config.html_title,
        "title": app.env.titles[docname].astext(),
    }
    for meta in doctree.findall(nodes.meta):
        if meta.get("name") == "description":
            preview["description"] = meta["content"]
    for name, text in preview.items():
        tag = f'<meta property="og:{name}" content="{escape(text)}">\n'
        context["metatags"] += tag


def write_site_files(app: Sphinx, exception: Exception | None) -> None:
    """Write 404.html and, for a site with an address, sitemap.xml."""
    if exception or app.builder.name != "html":
        return
    site = addresses(app.config).site
    template = Template(NOT_FOUND.read_text("utf-8"), autoescape=True)
    page = template.render(site=site, title=app.config.html_title)
    write_atomically(Path(app.outdir, "404.html"), page.encode())
    sitemap = Path(app.outdir, "sitemap.xml")
    sitemap.unlink(missing_ok=True)
    if site:
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">',
            *(
                f"<url><loc>{site}{quote(docname)}.html</loc></url>"
                for docname in sorted(app.env.found_docs)
            ),
            "</urlset>",
        ]
        write_atomically(sitemap, "\n".join(lines).encode())


def _link(text: str, address: str, download: bool = False) -> str:
    return f'<a href="{escape(address)}"{" download" * download}>{text}</a>'


def setup(app: Sphinx) -> None:
    """Check the addresses before any chapter runs."""
    app.connect("config-inited", lambda _, config: addresses(config))
    app.add_node(EditionLinks, html=(visit_links, None))
    app.connect("doctree-resolved", add_links)
    app.connect("html-page-context", add_preview)
    app.connect("build-finished", write_site_files)
