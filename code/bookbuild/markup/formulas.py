"""The book's math macros, and formulas of several lines.

The macros are expanded as a page is read, so KaTeX, LaTeX and the notebooks
all receive the same plain TeX and none of them needs a definition.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.util.typing import ExtensionMetadata

MACROS = {
    r"\R": r"\mathbb{R}",
    r"\E": r"\mathbb{E}",
    r"\Var": r"\operatorname{Var}",
    r"\argmin": r"\operatorname*{arg\,min}",
    r"\argmax": r"\operatorname*{arg\,max}",
    r"\sigmoid": r"\operatorname{sigmoid}",
    r"\softmax": r"\operatorname{softmax}",
    r"\relu": r"\operatorname{ReLU}",
    r"\onehot": r"\operatorname{onehot}",
}

# A line break is matched too, so that the R of "\\R" stays a letter.
COMMAND = re.compile(r"\\(?:[A-Za-z]+|\\)")
# Such as a matrix, whose lines are its own.
ENVIRONMENT = re.compile(r"(?s)\\begin(\{.+?\}).*?\\end\1")


def expand(tex: str) -> str:
    """``tex`` with each of the book's macros replaced by its meaning."""
    return COMMAND.sub(lambda match: MACROS.get(match[0], match[0]), tex)


def aligned(tex: str) -> str:
    """A displayed formula, with its lines aligned at "&" as LaTeX's are."""
    if r"\\" in ENVIRONMENT.sub("", tex):
        return rf"\begin{{aligned}}{tex}\end{{aligned}}"
    return tex


class ExpandMacros(SphinxTransform):
    """Expand the macros in every formula of a page."""

    default_priority = 200

    def apply(self, **kwargs: object) -> None:
        """Rewrite the formulas in place."""
        for node in self.document.findall(nodes.Element):
            if isinstance(node, nodes.math | nodes.math_block):
                node[:] = [nodes.Text(expand(node.astext()))]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the expansion."""
    app.add_transform(ExpandMacros)
    return {"parallel_read_safe": True}
