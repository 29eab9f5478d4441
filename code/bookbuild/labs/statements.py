"""A cell taken apart into statements, and statements put into one cell."""

import ast
import textwrap
from dataclasses import dataclass
from itertools import groupby

from bookbuild.labs.names import Names, last_name, names_in

WIDTH = 79


@dataclass
class Statement:
    """A statement at the top level of one of a chapter's cells."""

    node: ast.stmt
    text: str
    cell: int
    names: Names

    @property
    def is_import(self) -> bool:
        """Whether it is either form of import."""
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def call(self) -> str:
        """The function's name, if the statement is nothing but a call."""
        match self.node:
            case ast.Expr(ast.Call(function)):
                return last_name(function)
        return ""


def statements(source: str, cell: int) -> list[Statement]:
    """A cell's statements, each with the comments that stand above it. An
    import of several names gives a statement for each."""
    found, lines, start = [], source.splitlines(), 0
    for node in ast.parse(source).body:
        text = "\n".join(lines[start : node.end_lineno])
        start = node.end_lineno or 0
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                one = ast.ImportFrom(node.module, [alias], 0)
                found.append(Statement(one, "", cell, names_in(one)))
        else:
            found.append(Statement(node, text, cell, names_in(node)))
    return found


def source_of(kept: list[Statement]) -> str:
    """Statements as the text of one cell, with the imports first."""
    blocks = [_imports(kept)]
    others = (each for each in kept if not each.is_import)
    for _, run in groupby(others, lambda each: each.cell):
        blocks.append("\n".join(each.text for each in run).strip("\n"))
    return "\n\n".join(filter(None, blocks))


def _imports(kept: list[Statement]) -> str:
    """A line for each module, in the chapter's order."""
    lines: dict[str, list[str]] = {}
    for statement in kept:
        match statement.node:
            case ast.Import():
                lines[ast.unparse(statement.node)] = []
            case ast.ImportFrom(module, [alias]):
                names = lines.setdefault(f"from {module} import ", [])
                names.append(ast.unparse(alias))
    return "\n".join(_wrap(start, names) for start, names in lines.items())


def _wrap(start: str, names: list[str]) -> str:
    listed = ", ".join(sorted(set(names)))
    if len(start + listed) <= WIDTH:
        return start + listed
    inner = textwrap.indent(textwrap.fill(listed, WIDTH - 4), "    ")
    return f"{start}(\n{inner}\n)"
