"""The glossary: each entry's link to its passage, and its rules for links.

An entry may end with these roles, which print nothing. Each holds a list
with commas, and ``site/term_links.py`` follows them.

``link-in``
    The chapters in which the term always has this sense, by the names of
    their files, or ``all``, or ``none``. Without it, a term of several words
    is linked in all chapters, and a single word in none.
``link-as``
    Other spellings to link, such as an abbreviation.
``link-not``
    Phrases in which the word has another sense.
"""

from dataclasses import dataclass

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

from bookbuild.markup.terms import definitions


@dataclass(frozen=True)
class Entry:
    """A term of the glossary, and the rules for linking to it."""

    term: str
    docname: str
    anchor: str
    chapters: list[str]
    spellings: list[str]
    other_senses: list[str]


class Rule(nodes.Inline, nodes.Element):
    """One of the three roles, until its entry has been read."""


class RuleRole(SphinxRole):
    """``link-in``, ``link-as`` and ``link-not``."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """A node that holds the list."""
        items = [" ".join(item.split()) for item in self.text.split(",")]
        return [Rule(role=self.name, items=items)], []


def read_entry(item: nodes.definition_list_item, docname: str) -> Entry:
    """Take the rules out of an entry."""
    rules = {}
    for rule in list(item.findall(Rule)):
        rules[rule["role"]] = rule["items"]
        rule.parent.remove(rule)
    title = item.next_node(nodes.term)
    term = title.rawsource  # with its apostrophe as the dfn role has it
    return Entry(
        term,
        docname,
        anchor=title["ids"][0],
        chapters=rules.get("link-in", ["all" if " " in term else "none"]),
        spellings=[term, *rules.get("link-as", [])],
        other_senses=rules.get("link-not", []),
    )


def end_with_link(item: nodes.definition_list_item, entry: Entry) -> None:
    """Add a reference to the passage that defines the term."""
    link = addnodes.pending_xref(
        "",
        nodes.inline(text=entry.term),
        refdoc=entry.docname,
        refdomain="",
        reftype="dfn",
        reftarget=entry.term,
        refwarn=True,
    )
    title = item.next_node(nodes.term)
    link.source, link.line = title.source, title.line
    *_, paragraph = item.findall(nodes.paragraph)
    # The rules have left their line ends, and two would end a TeX paragraph.
    while paragraph[-1].astext().isspace():
        paragraph.pop()
    paragraph.extend([nodes.Text(" "), link, nodes.Text(".")])


def read_glossary(app: Sphinx, doctree: nodes.document) -> None:
    """Finish a page's entries, and keep them with the page's metadata."""
    found = []
    for glossary in doctree.findall(addnodes.glossary):
        for item in glossary.findall(nodes.definition_list_item):
            found.append(read_entry(item, app.env.docname))
            end_with_link(item, found[-1])
    app.env.metadata[app.env.docname]["entries"] = found


def entries(env: BuildEnvironment) -> list[Entry]:
    """Every entry of the glossary."""
    return [
        entry
        for docname in sorted(env.metadata)
        for entry in env.metadata[docname].get("entries", [])
    ]


def find_passage(
    app: Sphinx,
    env: BuildEnvironment,
    link: addnodes.pending_xref,
    text: nodes.Element,
) -> nodes.reference | None:
    """Resolve an entry's reference. Sphinx warns if there is no passage."""
    if link["reftype"] != "dfn":
        return None
    found = definitions(env).get(link["reftarget"])
    if found is None:
        return None
    place = nodes.inline(text=found.place(env), classes=["dfn-place"])
    return make_refnode(
        app.builder, link["refdoc"], found.docname, found.anchor, place
    )


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the roles, and the two steps."""
    app.setup_extension("bookbuild.markup.terms")
    for role in "link-in", "link-as", "link-not":
        app.add_role(role, RuleRole())
    app.connect("doctree-read", read_glossary)
    app.connect("missing-reference", find_passage)
    return {"parallel_read_safe": True}
