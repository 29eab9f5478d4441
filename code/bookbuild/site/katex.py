"""Typeset the site's math at build time, with one Node process in all."""

import atexit
import functools
import json
import subprocess
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from bookbuild.markup.formulas import aligned
from bookbuild.markup.numbers import number
from bookbuild.support.errors import error_at
from bookbuild.support.npm import node_modules, program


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


def typeset(node: nodes.math | nodes.math_block) -> str:
    """A formula as HTML for the eye and MathML for screen readers."""
    tex = node.astext().strip()
    display = isinstance(node, nodes.math_block)
    request = {"tex": aligned(tex) if display else tex, "displayMode": display}
    process = typesetter()
    assert process.stdin and process.stdout
    print(json.dumps(request), file=process.stdin, flush=True)
    reply = json.loads(process.stdout.readline())
    if "error" in reply:
        raise error_at(node, f"bad TeX in ${tex}$\n{reply['error']}")
    return reply["html"]


def visit_math(self: HTML5Translator, node: nodes.math) -> None:
    """Write a formula that stands in a line of text."""
    self.body.append(self.starttag(node, "span", "", CLASS="math"))
    self.body.append(f"{typeset(node)}</span>")
    raise nodes.SkipNode


def visit_math_block(self: HTML5Translator, node: nodes.math_block) -> None:
    """Write a displayed formula, and its number if it has one."""
    self.body.append(self.starttag(node, "div", CLASS="equation"))
    self.body.append(typeset(node))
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


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the renderer, which Sphinx then prefers to MathJax."""
    app.connect("builder-inited", require_node)
    app.add_html_math_renderer(
        "katex", (visit_math, None), (visit_math_block, None)
    )
    # Forked writers would share the one pipe.
    return {"parallel_read_safe": True, "parallel_write_safe": False}
