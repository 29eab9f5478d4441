"""The ``dfn`` role: a term in bold where it is defined, and in the index."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole
from sphinx.util.typing import ExtensionMetadata


class DefinitionRole(ReferenceRole):
    """``{dfn}`margin``` or, to index another form, ``logits <logit>``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """An index entry, and a ``strong`` node that records its term."""
        term = " ".join(self.target.split())
        anchor = f"index-{self.env.new_serialno('index')}"
        entry = addnodes.index(
            entries=[("single", term, anchor, "main", None)]
        )
        text = nodes.strong(
            self.rawtext, self.title, ids=[anchor], classes=["dfn"], term=term
        )
        self.set_source_info(entry)
        return [entry, text], []


def setup(app: Sphinx) -> ExtensionMetadata:
    """Replace Sphinx's own ``dfn``, which only sets italics."""
    app.add_role("dfn", DefinitionRole(), override=True)
    return {"parallel_read_safe": True}
