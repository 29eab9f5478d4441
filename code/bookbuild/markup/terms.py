"""The ``dfn`` role: a term in bold where it is defined, and in the index."""

from dataclasses import dataclass

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import ReferenceRole
from sphinx.util.typing import ExtensionMetadata

from bookbuild.markup.exercise_nodes import Solution
from bookbuild.support.errors import error_at

# An anchor would lose these, and "k-means++" is not "k-means".
SPELLED_OUT = str.maketrans({"+": "-plus", "\N{EN DASH}": "-"})


@dataclass(frozen=True)
class Definition:
    """Where a term is defined."""

    docname: str
    anchor: str
    section: str  # such as "#the-margin"; empty before a page's first section
    heading: str  # of that section, or else of the page

    def place(self, env: BuildEnvironment) -> str:
        """Such as "Section 2.3", or the title of a page with no number."""
        numbers = env.toc_secnumbers.get(self.docname, {}).get(self.section)
        if not numbers:
            return env.titles[self.docname].astext()
        kind = "Section" if self.section else "Chapter"
        return f"{kind} {'.'.join(map(str, numbers))}"


class DefinitionRole(ReferenceRole):
    """``{dfn}`margin``` or, to index another form, ``logits <logit>``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """An index entry, and a ``strong`` node that records its term."""
        term = " ".join(self.target.split())
        anchor = nodes.make_id(f"dfn-{term.translate(SPELLED_OUT)}")
        # Readers may have saved an address that ends in the numbered anchor.
        ids = [anchor, f"index-{self.env.new_serialno('index')}"]
        entry = addnodes.index(
            entries=[("single", term, anchor, "main", None)]
        )
        text = nodes.strong(
            self.rawtext, self.title, ids=ids, classes=["dfn"], term=term
        )
        self.set_source_info(entry)
        self.set_source_info(text)
        return [entry, text], []


def defined_terms(tree: nodes.Element) -> list[nodes.strong]:
    """The nodes that ``dfn`` has made."""
    return [node for node in tree.findall(nodes.strong) if "term" in node]


def definition_at(node: nodes.strong, docname: str) -> Definition:
    """A term's place, by the innermost section around it."""
    section = node.parent
    while not isinstance(section, nodes.section):
        if isinstance(section, Solution):
            raise error_at(
                node, "a solution may be hidden, so it cannot define a term"
            )
        section = section.parent
    is_page = isinstance(section.parent, nodes.document)
    anchor = "" if is_page else f"#{section['ids'][0]}"
    return Definition(docname, node["ids"][0], anchor, section[0].astext())


def note_definitions(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a page's definitions where Sphinx drops them with the page."""
    found: dict[str, Definition] = {}
    for node in defined_terms(doctree):
        definition = definition_at(node, app.env.docname)
        if any(definition.anchor == old.anchor for old in found.values()):
            raise error_at(node, f"two terms would be #{definition.anchor}")
        found[node["term"]] = definition
    app.env.metadata[app.env.docname]["definitions"] = found


def definitions(env: BuildEnvironment) -> dict[str, Definition]:
    """Every term that the book defines."""
    return {
        term: definition
        for docname in sorted(env.metadata)
        for term, definition in env.metadata[docname]
        .get("definitions", {})
        .items()
    }


class LabelDefinitions(SphinxPostTransform):
    """Let the PDF refer to a term's page. LaTeX labels no bold text."""

    builders = ("latex",)
    default_priority = 500

    def run(self, **kwargs: object) -> None:
        """Put a target before each term."""
        for node in defined_terms(self.document):
            target = nodes.target(ids=node["ids"][:1])
            node.parent.insert(node.parent.index(node), target)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Replace Sphinx's own ``dfn``, which only sets italics."""
    app.add_role("dfn", DefinitionRole(), override=True)
    app.connect("doctree-read", note_definitions)
    app.add_post_transform(LabelDefinitions)
    return {"parallel_read_safe": True}
