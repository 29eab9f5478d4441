"""Where a line may break: in a formula, beside it, and in a heading."""

import re
from itertools import groupby
from typing import Any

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
# A name such as "k-means", whose first letter must not end a line.
LETTER_NAME = re.compile(r"(?<!\S)k-\w+")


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
    """Wrap each formula together with the text that touches it, and each
    name such as "k-means"."""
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
        is_name = not has_math and LETTER_NAME.match(word[0].astext())
        if joins and (is_name or (has_math and len(word) > 1)):
            parent += nodes.inline("", "", *word, classes=["math-word"])
        else:
            parent += word


def keep_punctuation(app: Sphinx, tree: nodes.document, page: str) -> None:
    """A browser would break a line between a formula and its comma."""
    if app.builder.format == "html":
        parents = {math.parent for math in tree.findall(nodes.math)}
        titles = tree.findall(nodes.title)
        parents |= {t for t in titles if LETTER_NAME.search(t.astext())}
        for parent in parents:
            join_words(parent)


def keep_names(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Keep such names whole in the list of the page's sections too."""
    if "toc" in context:
        whole = r'<span class="math-word">\g<0></span>'
        context["toc"] = LETTER_NAME.sub(whole, context["toc"])


def setup(app: Sphinx) -> ExtensionMetadata:
    """Join the words last, when no other extension will read the text."""
    app.connect("doctree-resolved", keep_punctuation, priority=900)
    app.connect("html-page-context", keep_names)
    return {"parallel_read_safe": True}
