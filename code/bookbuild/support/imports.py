"""Which libraries some code needs."""

import ast
import functools
import sys

from IPython.core.inputtransformer2 import TransformerManager

from bookbuild.support.files import CODE


@functools.cache
def as_python(cell: str) -> str:
    """A cell's lines may start with ! or %, which only IPython reads."""
    return TransformerManager().transform_cell(cell)


@functools.cache
def imported_names(python: str) -> frozenset[str]:
    """The dotted names that some code imports, wherever it does."""
    names: list[str] = []
    for node in ast.walk(ast.parse(python)):
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names += (f"{node.module}.{alias.name}" for alias in node.names)
    return frozenset(names)


def libraries(*sources: str) -> set[str]:
    """The packages that code imports, itself or through `classifiers`,
    apart from Python's own."""
    waiting: set[str] = set()
    for source in sources:
        waiting.update(imported_names(as_python(source)))
    seen = set()
    while waiting:
        name = waiting.pop()
        seen.add(name)
        if name.startswith("classifiers."):
            path = CODE.joinpath(*name.split("."))
            for file in (path.with_suffix(".py"), path / "__init__.py"):
                if file.is_file():
                    waiting.update(imported_names(file.read_text("utf-8")))
            waiting.add(name.rpartition(".")[0])
        waiting -= seen
    packages = {name.partition(".")[0] for name in seen}
    return packages - {"classifiers", *sys.stdlib_module_names}
