"""Where a line or a page should not break."""

import re

from docutils import nodes

from bookbuild.markup.exercise_nodes import Folded, Task

# TeX may break a formula after any of these.
OPERATOR = re.compile(r"[-+=<>]|\\(cdot|times|odot|pm|mid|in|le|ge|ne|approx)")


def unbroken_brackets(formula: str) -> str:
    """Forbid a line break inside a formula's parentheses and brackets."""
    depth, tokens = 0, []
    for token in re.findall(r"\\[A-Za-z]+|\\?.", formula, re.DOTALL):
        depth += (token in ("(", "[")) - (token in (")", "]"))
        tokens.append(token)
        if depth > 0 and OPERATOR.fullmatch(token):
            tokens.append(r"\nobreak ")
    return "".join(tokens)


def stays_in_place(figure: nodes.Element) -> bool:
    """Whether a figure would mislead if it floated.

    One that moves stands between a question and its answer, and one in an
    exercise would seem to belong to another.
    """
    holder = figure.parent
    while holder is not None and not isinstance(holder, Task | Folded):
        holder = holder.parent
    return holder is not None or "moving" in figure["classes"]


def block_before(node: nodes.Element) -> nodes.Node | None:
    """The sibling that is printed before a block, if there is one."""
    earlier = node.parent.children[: node.parent.index(node)]
    printed = [n for n in earlier if not isinstance(n, nodes.Invisible)]
    return printed[-1] if printed else None


def is_lead_in(node: nodes.Node | None) -> bool:
    """Whether this is a paragraph that ends in a colon."""
    return isinstance(node, nodes.paragraph) and node.astext().endswith(":")


def is_long_table(node: nodes.Node | None) -> bool:
    """Whether this is a table that may break across pages."""
    return isinstance(node, nodes.table) and "longtable" in node["classes"]
