"""Write a resolved page as the Markdown that Jupyter and VS Code show."""

import base64
import html
import mimetypes
import re
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment

from bookbuild.markup.exercise_nodes import Folded, Task
from bookbuild.markup.formulas import aligned
from bookbuild.markup.numbers import number
from bookbuild.support.errors import error_at


class Markdown:
    """Call it on a node. Each method is named after the class it writes.

    `link` turns an address inside the book into one that works from a
    notebook, or into "" if there is none.
    """

    def __init__(
        self, env: BuildEnvironment, docname: str, link: Callable[[str], str]
    ) -> None:
        self.env = env
        self.docname = docname
        self.link = link

    def __call__(self, node: nodes.Node) -> str:
        for kind in type(node).__mro__:
            if write := getattr(self, f"write_{kind.__name__}", None):
                return write(node)
        name = type(node).__name__
        raise error_at(node, f"{__name__} cannot write a {name} node")

    def run_together(self, node: nodes.Element) -> str:
        """A node's children, as one line."""
        return "".join(map(self, node.children))

    def blocks(self, parts: Iterable[nodes.Node]) -> str:
        """Some nodes, with a blank line between each and the next."""
        return "\n\n".join(filter(None, map(self, parts)))

    def stacked(self, node: nodes.Element) -> str:
        """A node's children, as blocks."""
        return self.blocks(node.children)

    def nothing(self, node: nodes.Element) -> str:
        """For a node that a notebook has no use for."""
        return ""

    write_paragraph = write_inline = write_abbreviation = run_together
    write_container = write_compound = write_figure = write_legend = stacked
    write_definition_list = write_definition_list_item = stacked
    write_definition = stacked
    write_Invisible = write_meta = write_system_message = nothing

    def write_Text(self, node: nodes.Text) -> str:
        text = node.astext().replace("\n", " ")
        text = html.escape(re.sub(r"[\\`*_|~]", r"\\\g<0>", text), False)
        # A backslash before a bracket would start math, and Jupyter pairs up
        # dollar signs unless an element keeps them apart.
        return text.replace("](", "]&#40;").replace("$", r"<span>\$</span>")

    def write_emphasis(self, node: nodes.emphasis) -> str:
        return f"*{self.run_together(node)}*"

    def write_strong(self, node: nodes.Element) -> str:
        return f"**{self.run_together(node)}**"

    write_rubric = write_term = write_strong

    def write_literal(self, node: nodes.literal) -> str:
        code = node.astext().replace("\n", " ")
        return f"`` {code} ``" if "`" in code else f"`{code}`"

    def write_raw(self, node: nodes.raw) -> str:
        text = node.astext()
        usable = node["format"] == "html" and "<script" not in text
        return text if usable else ""

    def write_reference(self, node: nodes.reference) -> str:
        text, address = self.run_together(node), node.get("refuri", "")
        if not re.match(r"https?:|mailto:", address):
            address = self.link(address)
        return f"[{text}](<{address}>)" if address else text

    def write_footnote_reference(self, node: nodes.Element) -> str:
        return f"<sup>{node.astext()}</sup>"

    def write_footnote(self, node: nodes.footnote) -> str:
        return f"<sup>{node[0].astext()}</sup> {self.blocks(node[1:])}"

    def write_transition(self, node: nodes.transition) -> str:
        return "---"

    def write_math(self, node: nodes.math) -> str:
        # In a table, a bar would end the cell.
        tex = node.astext().replace(r"\|", r"\Vert ").replace("|", r"\vert ")
        return f"${_one_line(tex)}$"

    def write_math_block(self, node: nodes.math_block) -> str:
        tex = aligned(_one_line(node.astext()))
        if shown := number(self.env, self.docname, "displaymath", node):
            tex += rf" \tag{{{shown}}}"
        return f"$${tex}$$"

    def write_literal_block(self, node: nodes.literal_block) -> str:
        language = node.get("language", "python")
        if "output" in node["classes"]:
            language = "text"
        elif language in {"default", "ipython3"}:
            language = "python"
        code = node.astext().rstrip()
        fence = "`" + max(["``", *re.findall("`+", code)], key=len)
        return f"{fence}{language}\n{code}\n{fence}"

    def write_image(self, node: nodes.image) -> str:
        path = Path(self.env.srcdir, node["uri"])
        data = base64.b64encode(path.read_bytes()).decode()
        source = f"data:{mimetypes.guess_type(path)[0]};base64,{data}"
        alt = html.escape(" ".join(node.get("alt", "").split()))
        return f'<img alt="{alt}" src="{source}">'

    def write_caption(self, node: nodes.Element) -> str:
        kind = "table" if isinstance(node.parent, nodes.table) else "figure"
        shown = number(self.env, self.docname, kind, node.parent)
        label = f"**{kind.title()} {shown}.** " if shown else ""
        return label + self.run_together(node)

    def write_title(self, node: nodes.title) -> str:
        if not isinstance(section := node.parent, nodes.section):
            return self.write_strong(node)
        depth, outer = 1, section.parent
        while isinstance(outer, nodes.section):
            depth, outer = depth + 1, outer.parent
        anchor = f"#{section['ids'][0]}" if depth > 1 else ""
        numbers = self.env.toc_secnumbers.get(self.docname, {}).get(anchor)
        label = "".join(f"{part}." for part in numbers or ())
        title = f"{label} {self.run_together(node)}".lstrip()
        return f"{'#' * depth} {title}"

    def write_ExerciseTitle(self, node: nodes.Element) -> str:
        assert isinstance(node.parent, Task)
        heading = node.parent.heading(self.env)
        title = self.run_together(node)
        return f"### {heading}: {title}" if title else f"**{heading}**"

    write_Task = stacked

    def write_Folded(self, node: Folded) -> str:
        summary = f"<summary>{node.summary}</summary>"
        return f"<details>\n{summary}\n\n{self.stacked(node)}\n\n</details>"

    def write_block_quote(self, node: nodes.Element) -> str:
        return _quoted(self.stacked(node))

    write_admonition = write_block_quote

    def write_Admonition(self, node: nodes.Element) -> str:
        return _quoted(f"**{node.tagname.title()}**\n\n{self.stacked(node)}")

    def write_bullet_list(self, node: nodes.bullet_list) -> str:
        return "\n".join(_item("- ", self(item)) for item in node.children)

    def write_enumerated_list(self, node: nodes.enumerated_list) -> str:
        items = enumerate(node.children, node.get("start", 1))
        return "\n".join(_item(f"{n}. ", self(item)) for n, item in items)

    write_list_item = stacked

    def write_table(self, node: nodes.table) -> str:
        rows = [
            [self._entry(entry) for entry in row.findall(nodes.entry)]
            for row in node.findall(nodes.row)
        ]
        if node.next_node(nodes.thead) is None:
            rows.insert(0, [""] * len(rows[0]))
        rows.insert(1, [":--"] * len(rows[0]))
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        if isinstance(title := node[0], nodes.title):
            return f"{self.write_caption(title)}\n\n{table}"
        return table

    def _entry(self, entry: nodes.entry) -> str:
        text = self.stacked(entry).replace("\n\n", "<br>")
        return re.sub(r"(?<!\\)\|", r"\|", text)


def _one_line(tex: str) -> str:
    """TeX that survives inside a quotation or a table."""
    return " ".join(tex.split())


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def _item(marker: str, text: str) -> str:
    return marker + textwrap.indent(text, " " * len(marker)).lstrip()
