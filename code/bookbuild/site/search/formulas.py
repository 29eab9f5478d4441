"""KaTeX's MathML as a line of text, for the excerpts of the search."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

# Private characters around a subscript or superscript, which excerpts.js
# turns into elements.
SUB, SUP, END = "\ue000", "\ue001", "\ue002"
SCRIPTS = {
    "msub": [SUB],
    "msup": [SUP],
    "msubsup": [SUB, SUP],
    "munder": [SUB],
    "mover": [SUP],
    "munderover": [SUB, SUP],
}
ACCENTS = {"^": "\u0302", "~": "\u0303", "ˉ": "\u0304", "‾": "\u0304"}
SPACED = set("=≠≈<>≤≥∈→←∼∝∣+−×⋅⊙±")


def grouped(text: str) -> str:
    """Part of a fraction or a root, in parentheses if it needs them."""
    return text if re.fullmatch(r"[\w.∂]+", text) else f"({text.strip()})"


def flat(script: str) -> str:
    """A script with no other inside it, and no space to cut an excerpt at."""
    return re.sub(rf"[\s{SUB}{END}]", "", script).replace(SUP, "^")


def after(node: LexborNode) -> Iterator[LexborNode]:
    """The elements that follow this one inside its parent."""
    while following := node.next:
        node = following
        if node.is_element_node:
            yield node


def follows_value(node: LexborNode) -> bool:
    """Whether a value or a closing bracket stands before this element."""
    before = node.prev
    while before and not before.text().strip():
        before = before.prev
    return bool(before and (before.tag != "mo" or before.text() in ")]∥"))


def operator(node: LexborNode) -> str:
    """A sign, with the space that it has in print."""
    sign = node.text()
    if sign in SPACED and follows_value(node):
        return f" {sign} "
    if sign == "\N{FUNCTION APPLICATION}":
        argument = next(after(node), None)
        return " " if argument and not argument.text().startswith("(") else ""
    return ", " if sign == "," else sign


def spell(node: LexborNode) -> str:
    """A MathML element as text."""
    parts = list(map(spell, node.iter()))
    match node.tag:
        case "annotation" | "mphantom":
            return ""
        case "mtable":
            return "…"
        case "mspace":
            return " "
        case "mo" if not parts:
            return operator(node)
        case "mfrac":
            has_bar = node.attributes.get("linethickness") != "0px"
            over = "/" if has_bar else " choose "
            return over.join(map(grouped, parts))
        case "msqrt":
            return "√" + grouped("".join(parts))
        case "mover" if parts[1] in ACCENTS:
            return parts[0] + ACCENTS[parts[1]]
        case name if name in SCRIPTS:
            scripts = zip(SCRIPTS[name], parts[1:], strict=True)
            return parts[0] + "".join(
                start + flat(text) + END for start, text in scripts
            )
    return "".join(parts) or node.text()
