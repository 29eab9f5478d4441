"""Program slicing: the statements of a notebook that one statement needs."""

import ast
import builtins
from bisect import bisect_right
from collections.abc import Sequence

from classifiers.marking.statements import Statement, read_cell, root_name

#: What a constant among the chapter's own cells may call.
ARITHMETIC = {"np", "numpy", "math", *dir(builtins)}
IMPORT = ast.Import | ast.ImportFrom


class Notebook:
    """The statements of all code cells, numbered from the top.

    The cells before number `first_exercise` are the chapter's own.
    """

    def __init__(self, cells: Sequence[str], first_exercise: int) -> None:
        self.statements: list[Statement] = []
        self.cells: list[int] = []  # the cell of each statement
        self.first_exercise = first_exercise
        self._bindings: dict[str, list[int]] = {}
        for cell, source in enumerate(cells):
            for statement in read_cell(source):
                for name in statement.binds:
                    self._bindings.setdefault(name, []).append(len(self.cells))
                self.statements.append(statement)
                self.cells.append(cell)

    def bindings(self, name: str) -> list[int]:
        """The statements that bind the name."""
        return self._bindings.get(name, [])

    def end_of_cell(self, n: int) -> int:
        """The number that follows the last statement of n's cell."""
        return bisect_right(self.cells, self.cells[n])

    def is_chapters_variable(self, n: int) -> bool:
        """Whether n is in the chapter's cells, and could train a model."""
        if self.cells[n] >= self.first_exercise:
            return False
        match node := self.statements[n].node:
            case ast.Import() | ast.ImportFrom():
                return False
            case ast.FunctionDef() | ast.ClassDef():
                return False
            case ast.Assign() | ast.AnnAssign():
                return any(
                    root_name(part) not in ARITHMETIC
                    for part in ast.walk(node)
                    if isinstance(part, ast.Call)
                )
        return True

    def slice(
        self, last: Statement, named_at: int, called_at: int, avoid: set[int]
    ) -> tuple[list[str], list[str]]:
        """The code that `last` needs, and the chapter's variables left out.

        `last` reads its names just before statement `named_at`. Functions
        read theirs just before `called_at`. A statement in `avoid` is used
        only if no other binds the name.
        """
        places: dict[int, int] = {}  # where each chosen statement will run
        left_out, undefined = set(), set()
        wanted = [(name, named_at) for name in last.reads]
        wanted += [(name, called_at) for name in last.reads_later]
        seen = set()
        while wanted:
            name, at = need = wanted.pop()
            if name in last.reads and at == called_at:
                at = named_at  # A function that calls itself means itself.
            if need in seen:
                continue
            seen.add(need)
            if not (sources := self._sources(name, at, avoid)):
                undefined.add(name)
            for n in sources:
                if self.is_chapters_variable(n):
                    left_out.add(name)
                    continue
                statement = self.statements[n]
                # An import in a later cell must have been run earlier.
                is_late = n >= at and isinstance(statement.node, IMPORT)
                places[n] = -1 if is_late else places.get(n, n)
                wanted += [(read, n) for read in statement.reads]
                wanted += [(read, called_at) for read in statement.reads_later]
        for n, statement in enumerate(self.statements):
            match statement.node:
                case ast.ImportFrom("__future__"):
                    places[n] = -2
                case ast.ImportFrom(names=[ast.alias("*")]):
                    if undefined - set(dir(builtins)):
                        places[n] = n if n < named_at else -1
        order = sorted(places, key=lambda n: (places[n], n))
        return [self.statements[n].code for n in order], sorted(left_out)

    def _sources(self, name: str, at: int, avoid: set[int]) -> list[int]:
        """The statements that give the name its value before statement `at`.

        Students run cells in any order, so a later one serves if none does.
        """
        every = self.bindings(name)
        usable = [n for n in every if self.statements[n].node]
        every = [n for n in usable if n not in avoid] or usable or every
        before = [n for n in every if n < at]
        if not before and (not every or hasattr(builtins, name)):
            return []
        n = before[-1] if before else every[0]
        match self.statements[n].node:
            case ast.Import([ast.alias(asname=None)]):  # also `import name.b`
                return [m for m in every if self._is_import(m)]
            case ast.Import() | ast.ImportFrom():
                return [n]
        between = range(n + 1, at if before else self.end_of_cell(n))
        return [n, *(m for m in between if name in self.statements[m].changes)]

    def _is_import(self, n: int) -> bool:
        return isinstance(self.statements[n].node, ast.Import)
