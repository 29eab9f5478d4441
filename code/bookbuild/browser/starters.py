"""Reading an exercise's starter cell: can a browser run it, and how?"""

import ast
from typing import NamedTuple

from bookbuild.support.imports import libraries


class Starter(NamedTuple):
    """What an editor needs to know about a coding exercise."""

    code: str  # without the checker's import and the line that calls it
    checker: str  # the checker's dotted path; empty if the code is only run
    name: str  # the function that the reader writes


def split_starter(source: str) -> Starter:
    """Take the checker out of a starter's text."""
    statements = ast.parse(source).body
    match statements[-1]:
        case ast.Expr(ast.Call(ast.Name(checker), [ast.Name(name)], [])):
            lines = source.splitlines(True)[: statements[-1].lineno - 1]
        case _:
            raise ValueError("a starter must end with checker(function)")
    for node in statements:
        if isinstance(node, ast.ImportFrom):
            others = [alias for alias in node.names if alias.name != checker]
            if others != node.names:
                node.names = others
                rest = [ast.unparse(node) + "\n"] if others else []
                before = "".join(lines[: node.lineno - 1] + rest)
                after = "".join(lines[node.end_lineno :])
                if after.startswith("\n"):
                    before = before.rstrip() + "\n"
                code = (before + after).strip() + "\n"
                return Starter(code, f"{node.module}.{checker}", name)
    raise ValueError(f"the starter does not import {checker}")


def needs_only_numpy(source: str) -> bool:
    """Whether code, and all that it imports from the book, needs no more."""
    return libraries(source) <= {"numpy"}
