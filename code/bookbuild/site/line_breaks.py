"""Where a line may break, in a formula, beside it, and in a heading."""

import re
from itertools import groupby

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

TOKEN = re.compile(
    r"(?s)\\(?:left|right)\b\s*(?:\\[A-Za-z]+|\\?.)"
    r"|\\not\s*=|:=|\\[A-Za-z]+|\\?."
)
GROUP_START = re.compile(r"\{|\\(?:begin|left)\b")
GROUP_END = re.compile(r"\}|\\(?:end|right)\b")
OPENING = {"(", "[", r"\{"}
CLOSING = {")", "]", r"\}"}
RELATIONS = {"=", "<", ">", r"\approx", r"\le", r"\leq", r"\ge", r"\geq"}
SPACE = re.compile(r"([ \n]+)")
LETTER_NAME = re.compile(r"(?<!\S)(\w-\S+)")


def clauses(tex: str) -> list[list[str]]:
    r"""A displayed formula, cut where a narrow screen may wrap it.

    ``\qquad`` separates the clauses. A clause is cut into pieces after
    ``\quad``, and before each relation of a chain but the first. Nothing is
    cut inside braces, brackets or an environment.
    """
    found = [[""]]
    groups = brackets = 0
    in_chain = False
    for token in TOKEN.findall(tex):
        groups += bool(GROUP_START.match(token)) - bool(GROUP_END.match(token))
        brackets += (token in OPENING) - (token in CLOSING)
        pieces = found[-1]
        if groups or brackets:
            pieces[-1] += token
        elif token == r"\qquad":
            found.append([""])
            in_chain = False
        elif token == r"\quad":
            pieces[-1] += token
            pieces.append("")
            in_chain = False
        elif token in RELATIONS and in_chain:
            # The empty group keeps the space before the relation.
            pieces.append("{}" + token)
        else:
            pieces[-1] += token
            in_chain = in_chain or token in RELATIONS
    return found


def is_space(node: nodes.Node) -> bool:
    """Whether this is the space between two words."""
    return isinstance(node, nodes.Text) and bool(SPACE.fullmatch(node))


def join_words(parent: nodes.Element) -> None:
    """Wrap each formula together with the text that touches it."""
    parts: list[nodes.Node] = []
    for child in parent.children:
        if isinstance(child, nodes.Text):
            parts += map(nodes.Text, filter(None, SPACE.split(child)))
        else:
            parts.append(child)
    parent.clear()
    # Other elements, such as links, hold spaces of their own.
    for joins, run in groupby(
        parts,
        lambda n: isinstance(n, nodes.Text | nodes.math) and not is_space(n),
    ):
        word = list(run)
        has_math = any(isinstance(node, nodes.math) for node in word)
        if joins and has_math and len(word) > 1:
            parent += nodes.inline("", "", *word, classes=["math-word"])
        else:
            parent += word


def keep_punctuation(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A browser would break a line between a formula and its comma."""
    if app.builder.format == "html":
        for parent in {math.parent for math in tree.findall(nodes.math)}:
            join_words(parent)


def keep_names(app: Sphinx, tree: nodes.document) -> None:
    """In a heading, keep the first letter of "k-means" from ending a line."""
    for title in tree.findall(nodes.title):
        for text in list(title.findall(nodes.Text)):
            parts = [
                nodes.inline("", part, classes=["math-word"])
                if number % 2
                else nodes.Text(part)
                for number, part in enumerate(LETTER_NAME.split(text))
            ]
            if len(parts) > 1:
                text.parent.replace(text, parts)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Join the words last, when no other extension will read the text."""
    # Headings come before Sphinx copies them into the tables of contents.
    app.connect("doctree-read", keep_names, priority=400)
    app.connect("doctree-resolved", keep_punctuation, priority=900)
    return {"parallel_read_safe": True}
