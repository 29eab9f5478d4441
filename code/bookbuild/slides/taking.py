"""What a deck takes from its chapter, so that nothing is typed or run twice.

The ``take`` directive copies a labeled block, such as a figure, an equation or
a listing, and ``glue:text`` reads the chapter's results.
"""

import re
from functools import cache, partial
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from bookbuild.markup.listings import listed_file
from bookbuild.markup.numbers import number
from bookbuild.slides.pairing import chapter_of, is_deck
from bookbuild.support.errors import error_at

DEFINITION = re.compile(r"^\s*(?:def|class) (\w+)", re.MULTILINE)
RESULT = re.compile(r"(?<=\{glue:text\}`)([^`:]*)(:[^`]*)?")
DOCSTRING = re.compile(r'(?s)(?<=:\n) *""".*?"""\n+')


class Wanted(nodes.General, nodes.Element):
    """The place of something that is still to be copied from the chapter."""


class Take(SphinxDirective):
    """Its argument is a label, or the name of a printed function."""

    required_arguments = 1
    option_spec: ClassVar[dict[str, Any]] = {"steps": directives.flag}

    def run(self) -> list[nodes.Node]:
        """Leave a place: the chapter may not have been read yet."""
        node = Wanted(label=self.arguments[0], steps="steps" in self.options)
        self.set_source_info(node)
        return [node]


def has_label(node: nodes.Node, label: str) -> bool:
    """Whether a block has this label. A listing's is what it defines."""
    if isinstance(node, nodes.literal_block) and listed_file(node):
        module = listed_file(node).removesuffix(".py").replace("/", ".")
        names = DEFINITION.findall(node.astext())[:1]
        return ".".join(["", module, *names]).endswith(f".{label}")
    return (
        isinstance(node, nodes.Body)
        and not isinstance(node, nodes.Special)
        and label in [*node["ids"], node.get("label")]
    )


class CopyFromChapter(SphinxPostTransform):
    """Fill each place in a deck."""

    default_priority = 1  # before myst-nb chooses the format of each image

    def run(self, **kwargs: object) -> None:
        """Read the chapter once, if anything is wanted from it."""
        tree = cache(self.env.get_doctree)
        for wanted in list(self.document.findall(Wanted)):
            if not is_deck(self.env.docname):
                raise error_at(wanted, "only a deck of slides can use take")
            chapter = chapter_of(self.env, self.env.docname)
            is_wanted = partial(has_label, label=wanted["label"])
            found = list(tree(chapter).findall(is_wanted))
            if len(found) != 1:
                raise error_at(wanted, _not_one(wanted, chapter, found))
            copy = self.copy(found[0], chapter)
            copy["classes"] += ["steps"] * wanted["steps"]
            wanted.parent.replace(wanted, copy)

    def copy(self, original: nodes.Element, chapter: str) -> nodes.Element:
        """A figure loses its caption, a listing its docstrings, and a cell
        its code."""
        node = original.deepcopy()
        if isinstance(node, nodes.literal_block):
            node.rawsource = DOCSTRING.sub("", node.astext())
            node[:] = [nodes.Text(node.rawsource)]
        elif isinstance(node, nodes.figure):
            node[:] = [n for n in node if not isinstance(n, nodes.caption)]
            node["book_number"] = number(self.env, chapter, "figure", original)
        elif node.get("nb_element") == "cell_code":
            node[:], node["hide_mode"] = node[-1:], ""
        else:
            node["book_number"] = number(
                self.env, chapter, "displaymath", original
            )
        return node


def _not_one(wanted: Wanted, chapter: str, found: list[Any]) -> str:
    label = wanted["label"]
    if not found:
        return f"{chapter}.md has nothing with the label {label}"
    files = " and ".join(map(listed_file, found))
    return f"{label} is printed from {files}: put its module's name in front"


def point_at_results(app: Sphinx, docname: str, source: list[str]) -> None:
    """Give each result its file and a format, as myst-nb asks of a result
    from another page."""
    if is_deck(docname):
        chapter = chapter_of(app.env, docname)
        source[0] = RESULT.sub(
            lambda found: f"/{chapter}.md::{found[1]}{found[2] or ':s'}",
            source[0],
        )


def follow_chapters(app: Sphinx, env: Any, docnames: list[str]) -> None:
    """Read a deck again, and so write it again, whenever its chapter is."""
    for deck in sorted(filter(is_deck, env.found_docs - set(docnames))):
        if chapter_of(env, deck) in docnames:
            docnames.append(deck)


def setup(app: Sphinx) -> None:
    """Register the directive."""
    app.add_directive("take", Take)
    app.add_post_transform(CopyFromChapter)
    app.connect("source-read", point_at_results)
    app.connect("env-before-read-docs", follow_chapters)
