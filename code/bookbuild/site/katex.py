"""Typeset the site's math at build time, with one Node process in all."""

import atexit
import functools
import json
import re
import subprocess
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from bookbuild.markup.formulas import aligned
from bookbuild.markup.numbers import number
from bookbuild.site.line_breaks import clauses
from bookbuild.support.errors import error_at
from bookbuild.support.npm import node_modules, program
from bookbuild.support.upstream import require

DISPLAY = re.compile(
    r'(?s)(.*<span class="katex-html"[^>]*>)(.*)((?:</span>){3})'
)
# KaTeX starts a new box after each relation and binary operator.
BOX = '<span class="katex-base">'
BREAK = '<span class="math-break"></span>'


@functools.cache
def typesetter() -> subprocess.Popen[str]:
    """The Node process, started by the first formula."""
    script = Path(__file__).with_suffix(".cjs")
    process = subprocess.Popen(
        [program("node"), script, node_modules() / "katex"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    atexit.register(process.communicate)
    return process


def typeset(tex: str, node: nodes.math | nodes.math_block) -> str:
    """A formula as HTML for the eye and MathML for screen readers."""
    request = {"tex": tex, "displayMode": isinstance(node, nodes.math_block)}
    process = typesetter()
    assert process.stdin and process.stdout
    print(json.dumps(request), file=process.stdin, flush=True)
    reply = json.loads(process.stdout.readline())
    if "error" in reply:
        source = node.astext().strip()
        raise error_at(node, f"bad TeX in ${source}$\n{reply['error']}")
    return reply["html"]


def split_display(html: str) -> tuple[str, str, str]:
    """What comes before the visible formula, the formula, and the rest."""
    match = DISPLAY.fullmatch(html)
    require(match, "KaTeX", "a formula should end with its katex-html span")
    assert match
    return match[1], match[2], match[3]


def typeset_display(node: nodes.math_block) -> str:
    """A displayed formula, in boxes that a narrow screen can wrap.

    Its MathML stays in one piece.
    """
    tex = aligned(node.astext().strip())
    before, _, after = split_display(typeset(tex, node))
    visible = ""
    for clause in clauses(tex):
        visible += '<span class="math-clause">'
        for piece in clause:
            _, html, _ = split_display(typeset(piece, node))
            visible += f'<span class="math-piece">{html}</span>'
        visible += "</span>"
    return before + visible + after


def visit_math(self: HTML5Translator, node: nodes.math) -> None:
    """Write a formula that stands in a line of text.

    A line may break between KaTeX's boxes, but not at the formula's ends.
    """
    html = typeset(node.astext().strip(), node)
    html = html.replace(f"</span>{BOX}", f"</span>{BREAK}{BOX}")
    self.body.append(self.starttag(node, "span", "", CLASS="math"))
    self.body.append(f"{html}</span>")
    raise nodes.SkipNode


def visit_math_block(self: HTML5Translator, node: nodes.math_block) -> None:
    """Write a displayed formula, and its number if it has one."""
    self.body.append(self.starttag(node, "div", CLASS="equation"))
    self.body.append(typeset_display(node))
    docname = self.builder.current_docname
    if shown := number(self.builder.env, docname, "displaymath", node):
        self.body.append(
            f'<a class="equation-number" href="#{node["ids"][0]}">'
            f"({shown})</a>"
        )
    self.body.append("</div>\n")
    raise nodes.SkipNode


def require_node(app: Sphinx) -> None:
    """Stop before any chapter runs if the site could not be finished."""
    if app.builder.name == "html":
        program("node")
        node_modules()  # Now, so that two threads never install at once.


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the renderer, which Sphinx then prefers to MathJax."""
    app.connect("builder-inited", require_node)
    app.add_html_math_renderer(
        "katex", (visit_math, None), (visit_math_block, None)
    )
    # Forked writers would share the one pipe.
    return {"parallel_read_safe": True, "parallel_write_safe": False}
