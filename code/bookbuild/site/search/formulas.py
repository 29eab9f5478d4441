"""KaTeX's MathML as a line of text, for the excerpts of the search."""

import re

from bs4 import Tag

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


def operator(tag: Tag) -> str:
    """A sign, with the space that it has in print."""
    sign = tag.text
    before = tag.find_previous_sibling(lambda other: bool(other.text.strip()))
    follows_value = before and (before.name != "mo" or before.text in ")]∥")
    if sign in SPACED and follows_value:
        return f" {sign} "
    if sign == "\N{FUNCTION APPLICATION}":
        after = tag.find_next_sibling()
        return " " if after and not after.text.startswith("(") else ""
    return ", " if sign == "," else sign


def spell(tag: Tag) -> str:
    """A MathML element as text."""
    parts = [spell(child) for child in tag.children if isinstance(child, Tag)]
    match tag.name:
        case "annotation" | "mphantom":
            return ""
        case "mtable":
            return "…"
        case "mspace":
            return " "
        case "mo" if not parts:
            return operator(tag)
        case "mfrac":
            over = " choose " if tag.get("linethickness") == "0px" else "/"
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
    return "".join(parts) or tag.text
