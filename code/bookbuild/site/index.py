"""The site's index, whose links say where they lead."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.markup.terms import definitions


def name_places(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Give ``templates/genindex.html`` the words for each address."""
    if page != "genindex":
        return
    passages = {}
    for found in definitions(app.env).values():
        address = f"{app.builder.get_target_uri(found.docname)}#{found.anchor}"
        place = found.place(app.env)
        same = place == found.heading
        passages[address] = place if same else f"{place}: {found.heading}"
    context["passages"] = passages
    context["page_titles"] = {
        app.builder.get_target_uri(docname): title.astext()
        for docname, title in app.env.titles.items()
    }


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add to what the index's template is given."""
    app.setup_extension("bookbuild.markup.terms")
    app.connect("html-page-context", name_places)
    return {"parallel_read_safe": True}
