"""The look of the site: sphinx-book-theme, restyled and made lighter."""

from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from myst_nb.sphinx_ import HideCodeCellNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.images import get_image_size
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from bookbuild.markup.listings import listed_file
from bookbuild.settings.imprint import imprint
from bookbuild.support.errors import error_at
from bookbuild.support.upstream import replace, require

FOLDER = Path(__file__).parent
SHEETS = ("frame", "text", "math", "figures", "code", "overflow")
SCRIPTS = ("controls", "figures", "overflow", "place")

# Our style sheets take the place of the first two; the rest go unused.
DROPPED = ("pygments.css", "mystnb.", "sphinx-thebe.", "togglebutton")
# What each of our templates puts into a page, if the theme has used it.
TEMPLATE_MARKS = {
    "colophon.html": 'class="colophon"',
    "layout.html": '<div id="pst-header" class="bd-header"></div>',
    "navbar-logo.html": 'class="book-brand"',
    "search-button-field.html": '__button pst-js-only">',
}


def configure(app: Sphinx, config: Config) -> None:
    """Point the theme at our files, and switch off what the book lacks."""
    config.templates_path.insert(0, str(FOLDER / "templates"))
    config.html_static_path.append(str(FOLDER / "static"))
    config.html_favicon = str(FOLDER / "static" / "logo.svg")
    config.html_secnumber_suffix = "\N{EN SPACE}"
    config.html_scaled_image_link = False
    config.html_domain_indices = False
    config.html_theme_options.update(
        footer_content_items=["colophon.html"],
        home_page_in_toc=False,
        toc_title="On this page",
        use_download_button=False,
    )
    # Jupyter Book always loads Thebe, whose script fails on every page.
    thebe = [
        listener.id
        for listeners in app.events.listeners.values()
        for listener in listeners
        if listener.handler.__module__ == "sphinx_thebe"
    ]
    require(thebe, "Jupyter Book", "it should load sphinx_thebe")
    for listener_id in thebe:
        app.disconnect(listener_id)


def prepare_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Keep a page from loading the files in ``DROPPED``, and give our
    templates what they need."""
    context.update(imprint=imprint(app), replace_upstream=replace)
    for name in DROPPED:
        found = [
            (assets, asset)
            for assets in (context["css_files"], context["script_files"])
            for asset in assets
            if name in str(asset.filename)
        ]
        require(found, "Jupyter Book", f"its pages should load {name}")
        for assets, asset in found:
            assets.remove(asset)


def check_templates(app: Sphinx, error: Exception | None) -> None:
    """Jinja passes over a block or a template that the theme has renamed."""
    if not error and app.builder.name == "html":
        page = (app.outdir / f"{app.config.root_doc}.html").read_text("utf-8")
        for template, mark in TEMPLATE_MARKS.items():
            require(mark in page, "the theme", f"it should use our {template}")


def visit_image(self: HTML5Translator, node: nodes.image) -> None:
    """Load an image lazily, into a space that is kept free for it."""
    size = get_image_size(str(self.builder.srcdir / node["uri"]))
    if size is None:
        raise error_at(node, f"cannot read the size of {node['uri']}")
    node["loading"] = "lazy"
    HTML5Translator.visit_image(self, node)
    # Docutils would write the size as a style, which overrides our sheets.
    sized = f'<img width="{size[0]}" height="{size[1]}" '
    self.body[-1] = replace(self.body[-1], "<img ", sized, "Docutils")


def visit_code(self: HTML5Translator, node: nodes.literal_block) -> None:
    """Head a listing with the name of the file that it is printed from."""
    if name := listed_file(node):
        self.body.append(f'<p class="listing-file">{escape(name)}</p>\n')
    HTML5Translator.visit_literal_block(self, node)


def visit_hidden_code(self: HTML5Translator, node: nodes.Element) -> None:
    """Open a plain fold. myst-nb's hides its words from screen readers."""
    self.body.append('<details class="hidden-code">\n')
    self.body.append("<summary>Show the code</summary>\n")


def depart_hidden_code(self: HTML5Translator, node: nodes.Element) -> None:
    """Close the fold."""
    self.body.append("</details>\n")


def visit_citation(self: HTML5Translator, node: nodes.citation) -> None:
    """Make a work an item of its list. Docutils gives it an obsolete role."""
    if not isinstance(node.previous_sibling(), nodes.citation):
        self.body.append('<div role="list" class="citation-list">\n')
    item = self.starttag(node, "div", CLASS="citation", role="listitem")
    self.body.append(item)


def depart_citation(self: HTML5Translator, node: nodes.citation) -> None:
    """Close the item and, after the last one, the list."""
    following = node.next_node(descend=False, siblings=True)
    is_last = not isinstance(following, nodes.citation)
    self.body.append("</div>\n" * (1 + is_last))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the theme's files and its changes to the HTML."""
    # Ahead of Sphinx's own reading of these settings.
    app.connect("config-inited", configure, priority=400)
    app.connect("html-page-context", prepare_page, priority=900)
    app.connect("build-finished", check_templates)
    for sheet in SHEETS:
        app.add_css_file(f"{sheet}.css", priority=600)
    app.add_css_file("print.css", priority=900, media="print")
    for script in SCRIPTS:
        app.add_js_file(f"{script}.js", loading_method="defer")
    writer = HTML5Translator
    for node, visitors in {
        nodes.image: (visit_image, writer.depart_image),
        nodes.literal_block: (visit_code, writer.depart_literal_block),
        nodes.citation: (visit_citation, depart_citation),
        HideCodeCellNode: (visit_hidden_code, depart_hidden_code),
    }.items():
        app.add_node(node, override=True, html=visitors)
    return {"parallel_read_safe": True}
