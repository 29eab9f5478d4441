"""A notebook cell's statements, and the names that each reads and binds.

Nothing here runs the code.
"""

import ast
import dis
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

#: A line for IPython: %magic, !command, name = !command, name? or pip.
MAGIC = re.compile(
    r"(\s*)(?:%time +(?P<timed>.*)|(?:[\w, ]+=\s*)?[%!?].*|[\w.]+\?+\s*"
    r"|(?:pip|conda|cd|ls) .*)"
)
#: A cell magic whose cell is not Python.
OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|prun)")
DEFINITION = re.compile(r"^[ \t]*(?:def|class) +(\w+)", re.MULTILINE)
MOST_MAGICS = 200  # in one cell
LONGEST_CELL = 1_000_000  # characters
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Statement:
    """A statement at the top level of a cell, or a whole unreadable cell."""

    code: str
    node: ast.stmt | None = None  # None if Python cannot read the code
    binds: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()  # as in a[0] = 1 or a.append(1)
    reads: frozenset[str] = frozenset()  # as it runs
    reads_later: frozenset[str] = frozenset()  # when its functions are called


@lru_cache(maxsize=4096)  # A class's notebooks share most of their cells.
def read_cell(source: str) -> tuple[Statement, ...]:
    """The cell's statements, with one for each imported name."""
    if OTHER_LANGUAGE.match(source):
        return ()
    try:
        with warnings.catch_warnings(action="ignore"):
            return tuple(map(_describe, _split_imports(_parse(source))))
    except UNREADABLE:
        return (
            Statement(source, None, frozenset(DEFINITION.findall(source))),
        )


def outline(function: ast.FunctionDef) -> tuple[str, str]:
    """A function's parameters, and its body without the docstring."""
    start = ast.get_docstring(function) is not None
    return (
        ", ".join(parameter.arg for parameter in function.args.args),
        "\n".join(map(ast.unparse, function.body[start:])),
    )


def root_name(node: ast.AST) -> str:
    """The `a` of `a.b[0].c()`, or "" if there is none."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _parse(source: str) -> list[ast.stmt]:
    if len(source) > LONGEST_CELL:
        raise ValueError("the cell is too long")
    lines = textwrap.dedent(re.sub(r"\r\n?", "\n", source)).split("\n")
    # Only a line that Python refuses is a magic: "% 2" may continue a sum.
    for _ in range(MOST_MAGICS):
        try:
            return ast.parse("\n".join(lines)).body
        except SyntaxError as error:
            n = min(error.lineno or 1, len(lines)) - 1
            if not (magic := MAGIC.fullmatch(lines[n])):
                raise
            lines[n] = magic[1] + (magic["timed"] or "pass")
    raise ValueError("the cell has too many magics")


def _split_imports(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        match node:
            case ast.Import(names):
                yield from (ast.Import([name]) for name in names)
            case ast.ImportFrom(module, names, level):
                yield from (ast.ImportFrom(module, [n], level) for n in names)
            case _:
                yield node


def _describe(node: ast.stmt) -> Statement:
    text = ast.unparse(node)
    code = compile(text, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    binds, reads = set(), set()
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            binds.add(step.argval)
        elif _is_read(step) and step.argval not in binds:
            reads.add(step.argval)
    inner = set(_inner_reads(code))
    if not any(
        isinstance(part, ast.FunctionDef | ast.Lambda)
        for part in ast.walk(node)
    ):  # Then the inner code is a comprehension, which runs at once.
        reads, inner = reads | (inner - binds), set()
    names = binds, _changes(node), reads, inner
    return Statement(text, node, *map(frozenset, names))


def _is_read(step: dis.Instruction) -> bool:
    return step.opname in ("LOAD_NAME", "LOAD_GLOBAL")


def _inner_reads(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            steps = filter(_is_read, dis.get_instructions(inner))
            yield from (step.argval for step in steps)
            yield from _inner_reads(inner)


def _changes(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            yield root_name(node)
        case ast.Expr(ast.Call(ast.Attribute())):
            yield root_name(node.value)
    for child in ast.iter_child_nodes(node):
        yield from _changes(child)
