"""Write a reference to a chapter that is left out as plain text.

That chapter is not read, so its numbers are counted in its source.
"""

import re
from collections import Counter
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from bookbuild.course.choosing import left_out

LABEL = re.compile(
    r"^ +name: (?P<figure>fig-\S+)"
    r"|\$\$ \((?P<displaymath>eq-\S+)\)"
    r"|^:label: (?P<exercise>ex-\S+)"
    r"|^\((?P<section>\S+)\)="
    r"|\{dfn\}`(?:[^`<]+<)?(?P<dfn>[^`<>]+)>?`",
    re.MULTILINE,
)


@cache
def labels(source: Path, chapter: int | None) -> dict[str, tuple[str, str]]:
    """The kind and the number of each label. A section or a term has the
    number of its chapter."""
    found, seen = {}, Counter[str]()
    for match in LABEL.finditer(source.read_text("utf-8-sig")):
        kind = str(match.lastgroup)
        seen[kind] += 1
        parts = (
            [chapter] if kind in ("section", "dfn") else [chapter, seen[kind]]
        )
        number = ".".join(str(part) for part in parts if part)
        found[" ".join(match[kind].split())] = kind, number
    return found


def as_plain_text(
    app: Sphinx, env: BuildEnvironment, link: pending_xref, text: nodes.Element
) -> nodes.inline | None:
    """The words that the link has in the whole book. Sphinx goes on to warn
    of a label that no chapter has."""
    for docname, place in left_out(env).items():
        known = labels(Path(env.srcdir, f"{docname}.md"), place.chapter)
        if link["reftarget"] not in known:
            continue
        kind, number = known[link["reftarget"]]
        if link.get("refexplicit"):
            words = text.astext()
        elif kind in ("section", "dfn"):
            words = "Chapter %s" if number else "In the whole book"
        elif kind == "displaymath":
            words = "(%s)"
        else:
            words = env.config.numfig_format[kind]
        return nodes.inline(text=words.replace("%s", number))
    return None


def setup(app: Sphinx) -> None:
    """Come after every extension that could make a real link."""
    app.connect("missing-reference", as_plain_text, priority=900)
