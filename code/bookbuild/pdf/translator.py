"""Write the book's own kinds of node as the commands of ``textbook.sty``."""

import contextlib
import re
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.util import logging
from sphinx.writers.latex import LaTeXTranslator

from bookbuild.markup.exercise_nodes import Folded, Task
from bookbuild.markup.listings import listed_file
from bookbuild.markup.numbers import number
from bookbuild.pdf.breaks import (
    block_before,
    is_lead_in,
    is_long_table,
    stays_in_place,
    unbroken_brackets,
)
from bookbuild.support.upstream import replace

logger = logging.getLogger(__name__)

# What is left of a figure or a widget that has no printable form.
PLACEHOLDER = re.compile(r"<(Figure size|IPython\.|matplotlib\.)[^>]*>")
FIRST_CODE_LINES = 5  # that must fit on the page where code begins
FIRST_TABLE_LINES = 8  # the same for a long table, with its header
LINE = 85  # characters in a line of text
COUNTERS = {"figure": "figure", "table": "table", "displaymath": "equation"}


class BookTranslator(LaTeXTranslator):
    """Sphinx's LaTeX writer, with exercises, listings and cells."""

    def dispatch_visit(self, node: nodes.Node) -> None:
        """Before a block, note where it comes from and what its number is."""
        if isinstance(node, nodes.Element) and node is not self.document:
            self.mark_place(node)
            self.copy_number(node)
        super().dispatch_visit(node)

    def mark_place(self, node: nodes.Element) -> None:
        """Name the block's source in TeX's log, for ``typesetting``."""
        source, line = get_source_line(node)
        if (
            source
            and isinstance(node.parent, nodes.section | Task | Folded)
            and isinstance(node, nodes.Body)
            and not isinstance(node, nodes.Special)
        ):
            name = re.sub(r"[^\w.-]", "?", Path(source).name, flags=re.ASCII)
            # A displayed formula belongs to the paragraph before it.
            gap = "" if isinstance(node, nodes.math_block) else "\n\n"
            self.body.append(f"{gap}\\place{{{name}:{line}}}%\n")

    def copy_number(self, node: nodes.Element) -> None:
        """Give a figure, table or equation the number it has on the site."""
        env, docname = self.builder.env, self.curfilestack[-1]
        for kind, counter in COUNTERS.items():
            if shown := number(env, docname, kind, node):
                self.body.append(f"\\gdef\\the{counter}{{{shown}}}%\n")

    def keep_together(self, node: nodes.Node, above: int = 1) -> None:
        """Make room for the first lines of code, and for what heads it."""
        blocks = node.findall(nodes.literal_block)
        lines = sum(block.astext().count("\n") + 2 for block in blocks)
        # Code is set closer than text.
        needed = above + 0.75 * min(lines, FIRST_CODE_LINES)
        self.body.append(f"\n\\keeplines{{{needed}}}")

    def label_of(self, task: Task) -> str:
        """The LaTeX label of an exercise or a question."""
        return self.idescape(f"{task['docname']}:{task['ids'][0]}")

    def visit_Task(self, node: Task) -> None:
        """Open the heading; the title that follows closes it."""
        env = self.builder.env
        self.body.append(
            f"\\task{{{self.label_of(node)}}}{{{node.number(env)}}}"
            f"{{{node.heading(env)}}}"
        )

    def depart_Task(self, node: Task) -> None:
        """Point to the hint and the solution at the back."""
        links = r"\quad".join(
            f"\\foldlink{{{self.label_of(node)}}}{{{summary}}}"
            for summary in node["folds"]
        )
        self.body.append(f"\\taskend{{{links}}}\n")

    def visit_ExerciseTitle(self, node: nodes.Element) -> None:
        """Begin the last argument of ``\\task``."""
        self.body.append("{")

    def depart_ExerciseTitle(self, node: nodes.Element) -> None:
        """End it."""
        self.body.append("}\n")

    def visit_Folded(self, node: Folded) -> None:
        """Head a hint or a solution with its task, and a link back."""
        task = node["task"]
        self.keep_together(node[0], above=3)
        self.body.append(
            f"\\fold{{{self.label_of(task)}}}{{{node.summary}}}"
            f"{{{task.heading(self.builder.env)}}}"
        )
        task[0].walkabout(self)

    def depart_Folded(self, node: Folded) -> None:
        """End the last paragraph."""
        self.body.append("\n\n")

    def visit_section(self, node: nodes.Element) -> None:
        """Keep a heading with the heading or the table that follows it."""
        first = node[1] if len(node) > 1 else None
        is_chapter = not isinstance(node.parent, nodes.section)
        if isinstance(first, nodes.section | nodes.table) and not is_chapter:
            self.body.append("\n\\keeplines{10}")
        super().visit_section(node)

    def visit_paragraph(self, node: nodes.Element) -> None:
        """Let a page end after code; make room for a lead-in's long table."""
        if isinstance(node.parent, nodes.section | Task | Folded):
            before = block_before(node)
            if isinstance(before, nodes.container | nodes.literal_block):
                self.body.append("\n\\par\\penalty0\n")
            after = node.next_node(descend=False, siblings=True)
            if is_lead_in(node) and is_long_table(after):
                lines = len(node.astext()) // LINE + 2 + FIRST_TABLE_LINES
                self.body.append(f"\n\\keeplines{{{lines}}}")
        super().visit_paragraph(node)

    def depart_paragraph(self, node: nodes.Element) -> None:
        """Keep a lead-in with the code or the table that it announces."""
        super().depart_paragraph(node)
        after = node.next_node(descend=False, siblings=True)
        announced = nodes.container | nodes.literal_block | nodes.table
        if is_lead_in(node) and isinstance(after, announced):
            self.body.append("\\par\\nobreak\n")

    def visit_table(self, node: nodes.Element) -> None:
        """Begin a long table only where its first few rows fit."""
        if is_long_table(node) and not is_lead_in(block_before(node)):
            self.body.append(f"\n\\keeplines{{{FIRST_TABLE_LINES}}}")
        super().visit_table(node)

    def visit_figure(self, node: nodes.Element) -> None:
        """Let a figure float, unless it has to be read where it stands."""
        stays = stays_in_place(node)
        if stays:
            caption = node.next_node(nodes.caption)
            lines = len(caption.astext()) // LINE + 1 if caption else 0
            self.body.append(f"\n\\figureroom{{{lines}}}\n")
        self.no_latex_floats += stays
        super().visit_figure(node)
        self.no_latex_floats -= stays

    def visit_math(self, node: nodes.Element) -> None:
        """Keep what is in parentheses on one line, outside titles."""
        if not self.in_title:
            node = nodes.math(text=unbroken_brackets(node.astext()))
        super().visit_math(node)

    def visit_inline(self, node: nodes.Element) -> None:
        """Keep the glossary's "Section 2.3" on one line."""
        if "dfn-place" in node["classes"]:
            self.body.append(f"\\mbox{{{self.encode(node.astext())}}}")
            raise nodes.SkipNode
        super().visit_inline(node)

    def visit_container(self, node: nodes.Element) -> None:
        """Leave out the code that the site folds."""
        if "cell_input" in node["classes"] and node.parent.get("hide_mode"):
            raise nodes.SkipNode
        super().visit_container(node)

    def visit_literal_block(self, node: nodes.Element) -> None:
        """Head a listing with its file, and refuse a stand-in for a figure."""
        assert isinstance(node, nodes.literal_block)
        if "output" in node["classes"] and PLACEHOLDER.match(node.astext()):
            logger.warning(
                "the PDF would print %s in place of a figure",
                node.astext(),
                location=node,
            )
        is_input = "cell_input" in node.parent["classes"]
        block = node.parent.parent if is_input else node
        # Output stays with its code, and code with its lead-in.
        is_output = "output" in node["classes"]
        if not (is_output or is_lead_in(block_before(block))):
            self.keep_together(block)
        length = len(node.astext().strip("\n").splitlines())
        self.body.append(f"\n\\codelength{{{length}}}")
        if name := listed_file(node):
            self.body.append(f"\n\\listingfile{{{self.encode(name)}}}\n")
        super().visit_literal_block(node)

    def visit_image(self, node: nodes.Element) -> None:
        """Center a cell's image that has no caption; fit one that stays."""
        if "cell_output" in node.parent["classes"]:
            node["align"] = "center"
        holder = node.parent
        if isinstance(holder, nodes.figure) and stays_in_place(holder):
            start = len(self.body)
            super().visit_image(node)
            image = "".join(self.body[start:]).strip()
            self.body[start:] = [f"\n\\fitted{{{image}}}\n"]
        else:
            super().visit_image(node)

    def visit_caption(self, node: nodes.Element) -> None:
        """End the image's line first: a full one would spill an empty line."""
        self.body.append("\n\n")
        super().visit_caption(node)

    def visit_number_reference(self, node: nodes.Element) -> None:
        """Keep "Figure 2.1" on one line."""
        node["title"] = node["title"].replace(" ", "\N{NO-BREAK SPACE}")
        super().visit_number_reference(node)

    def visit_index(self, node: nodes.Element) -> None:
        """Curl apostrophes. Sphinx's hyphens would split an entry in two."""
        node["entries"] = [
            (kind, term.replace("'", "\N{RIGHT SINGLE QUOTATION MARK}"), *rest)
            for kind, term, *rest in node["entries"]
        ]
        start = len(self.body)
        with contextlib.suppress(nodes.SkipNode):
            super().visit_index(node)
        entries = "".join(self.body[start:])
        if any("-" in entry[1] for entry in node["entries"]):
            entries = replace(entries, r"\sphinxhyphen{}", "-", "Sphinx")
        self.body[start:] = [entries]
        raise nodes.SkipNode

    def visit_enumerated_list(self, node: nodes.Element) -> None:
        """Letter the items of a nested list, as the site does."""
        if isinstance(node.parent.parent, nodes.enumerated_list):
            node["enumtype"] = "loweralpha"
        super().visit_enumerated_list(node)

    def visit_rubric(self, node: nodes.Element) -> None:
        """Set a tab's name, or any other rubric, as a minor heading."""
        self.keep_together(node.parent, above=3)
        self.body.append("\n\\minorheading{")
        self.context.append("}\n")
        self.in_title = 1
