"""On the site, link a term's first use in each section to the glossary.

The glossary says which terms are linked, and where (``markup/glossary.py``).
"""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.nodes import make_refnode
from sphinx.util.typing import ExtensionMetadata

from bookbuild.course.choosing import whole_book
from bookbuild.markup.exercise_nodes import Task
from bookbuild.markup.glossary import Entry, entries
from bookbuild.markup.terms import definitions
from bookbuild.running.rebuilding import INPUTS
from bookbuild.support.errors import BookError
from bookbuild.support.staleness import fingerprint

PLURALS = {"ix$": "ices", "is$": "es", "(?<![aeiou])y$": "ies", "s$": "ses"}
# A hyphen or a dash joins words into another word, as in "max-margin".
IN_WORD = r"[\w+\N{EN DASH}-]"
AS_TYPED = str.maketrans("\n\N{RIGHT SINGLE QUOTATION MARK}", " '")


def forms(spelling: str) -> list[str]:
    """The singular and the plural, each also as it begins a sentence."""
    plural = f"{spelling}s"
    for ending, changed in PLURALS.items():
        if re.search(ending, spelling):
            plural = re.sub(ending, changed, spelling)
            break
    both = [spelling, plural]
    return both + [form[0].upper() + form[1:] for form in both]


class Linker:
    """Links the terms of one page.

    It looks for every entry, linked or not, so that the longest phrase wins
    and "bias correction" never counts as a use of "bias".
    """

    def __init__(
        self,
        glossary: list[Entry],
        allowed: set[str],
        to_come: set[str],
        make_link: Callable[[Entry, nodes.Text], nodes.reference],
    ) -> None:
        self.allowed = allowed
        self.to_come = to_come  # the terms whose definitions lie ahead
        self.make_link = make_link
        self.meanings: dict[str, Entry | None] = {}
        for entry in glossary:
            for phrase in entry.other_senses:
                self.meanings |= dict.fromkeys(forms(phrase))
            for spelling in entry.spellings:
                self.meanings |= dict.fromkeys(forms(spelling), entry)
        longest_first = sorted(self.meanings, key=len, reverse=True)
        phrases = "|".join(map(re.escape, longest_first))
        self.pattern = re.compile(f"(?<!{IN_WORD})(?:{phrases})(?!{IN_WORD})")

    def walk(self, node: nodes.Element, seen: set[str]) -> None:
        """Go through a node in reading order. `seen` has the terms that its
        section has already defined or linked."""
        if isinstance(node, nodes.section | Task):
            seen = set()
        if "term" in node:  # made by the dfn role
            self.to_come.discard(node["term"])
            seen.add(node["term"])
        children: list[nodes.Node] = []
        # Each line of the source is a node, and a term may span two lines.
        for kind, run in groupby(node.children, type):
            if kind is nodes.Text and is_prose(node):
                children.extend(self.split("".join(map(str, run)), seen))
                continue
            for child in run:
                children.append(child)
                if isinstance(child, nodes.Element):
                    self.walk(child, seen)
        node[:] = children

    def split(self, text: str, seen: set[str]) -> Iterator[nodes.Node]:
        """A run of text, in pieces, of which some are links."""
        done = 0
        for match in self.pattern.finditer(text.translate(AS_TYPED)):
            entry = self.meanings[match[0]]
            if entry and entry.term in self.allowed - self.to_come - seen:
                seen.add(entry.term)
                words = text[match.start() : match.end()]
                yield nodes.Text(text[done : match.start()])
                yield self.make_link(entry, nodes.Text(words))
                done = match.end()
        yield nodes.Text(text[done:])


def is_prose(node: nodes.Element) -> bool:
    """Whether a node is a paragraph outside a table. Text that is marked up
    in any way, as a heading, code, math or a link, lies in another node."""
    in_table = isinstance(node.parent, nodes.entry)
    return isinstance(node, nodes.paragraph) and not in_table


def chapters(env: BuildEnvironment) -> list[str]:
    """The pages in reading order, from the first chapter to the last."""
    pages = list(env.collect_relations())
    at = [n for n, page in enumerate(pages) if env.toc_secnumbers.get(page)]
    return pages[at[0] : at[-1] + 1] if at else []


def short_name(docname: str) -> str:
    """What ``link-in`` calls a page."""
    return docname.rpartition("/")[2]


class LinkTerms(SphinxPostTransform):
    """Link the terms of a chapter."""

    builders = ("html",)
    default_priority = 3  # before references and results become plain text

    def run(self, **kwargs: object) -> None:
        """A term that an appendix defines counts as known from the start."""
        docname, order = self.env.docname, chapters(self.env)
        glossary = entries(self.env)
        if docname not in order or not glossary:
            return
        allowed = {
            entry.term
            for entry in glossary
            if {"all", short_name(docname)}.intersection(entry.chapters)
        }
        to_come = {
            term
            for term, definition in definitions(self.env).items()
            if definition.docname in order[order.index(docname) :]
        }
        linker = Linker(glossary, allowed, to_come, self.make_link)
        linker.walk(self.document, set())

    def make_link(self, entry: Entry, text: nodes.Text) -> nodes.reference:
        """A link from this page to an entry."""
        builder, here = self.app.builder, self.env.docname
        link = make_refnode(builder, here, entry.docname, entry.anchor, text)
        link["classes"].append("term")
        return link


def check_rules(app: Sphinx, env: BuildEnvironment) -> None:
    """A misspelled chapter would silently lose its links."""
    known = {"all", "none", *map(short_name, whole_book(Path(env.srcdir)))}
    for entry in entries(env):
        for name in sorted(set(entry.chapters) - known):
            raise BookError(
                f"{env.doc2path(entry.docname)}: the link-in of "
                f"{entry.term!r} names {name!r}, which is not a chapter"
            )


def page_inputs(app: Sphinx) -> dict[str, str]:
    """Every page changes if a definition moves or a rule changes."""
    if app.builder.name != "html":
        return {}
    check_rules(app, app.env)
    terms = fingerprint(definitions(app.env), entries(app.env))
    return dict.fromkeys(app.env.found_docs, terms)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the links, and keep them up to date."""
    app.setup_extension("bookbuild.markup.glossary")
    app.setup_extension("bookbuild.running.rebuilding")
    app.add_post_transform(LinkTerms)
    app.connect(INPUTS, page_inputs)
    return {"parallel_read_safe": True}
