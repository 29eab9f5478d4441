"""Which of a chapter's statements an exercise needs, found from its names."""

import ast
import re
from collections.abc import Iterable, Iterator

from bookbuild.labs.names import last_name, names_in, root
from bookbuild.labs.statements import Statement

# As methods, these change their object. So do functions that are given a
# model before the examples and the labels.
TRAINING = {"fit", "train", "train_epoch", "train_step"}


def changed_by(node: ast.AST) -> Iterator[str]:
    """The names of the objects that code visibly changes in place."""
    match node:
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            yield root(node)
        case ast.Expr(ast.Call(ast.Attribute() as method, arguments)):
            yield root(method)  # The call is made for its effect alone.
            for argument in arguments:
                if ast.unparse(argument).endswith(".parameters()"):
                    yield root(argument)
        case ast.Call(function, arguments) if last_name(function) in TRAINING:
            yield root(function)
            if len(arguments) > 2:
                yield root(arguments[0])
    for loop in getattr(node, "generators", [node]):
        # To change an item is to change the collection that holds it.
        if isinstance(loop, ast.For | ast.comprehension):
            items = names_in(loop.target).bound
            parts = ast.iter_child_nodes(node)
            if any(items.intersection(changed_by(part)) for part in parts):
                yield root(loop.iter)
    for child in ast.iter_child_nodes(node):
        yield from changed_by(child)


class Trace:
    """The statements of `program` that some names depend on.

    A name depends on the last statement that bound it, on those that changed
    its object since, and on all that these depend on in turn.
    """

    def __init__(self, program: list[Statement]) -> None:
        self.program = program
        self.kept: set[int] = set()
        self.seen: set[tuple[str, int]] = set()

    def giving(self, names: Iterable[str]) -> list[Statement]:
        """What gives these names the values that they have at the end."""
        self.need(names, len(self.program))
        return [self.program[place] for place in sorted(self.kept)]

    def need(self, names: Iterable[str], place: int) -> None:
        """Keep what gives these names their values at a place."""
        for name in names:
            first = self.binder(name, place)
            if first is None or (name, place) in self.seen:
                continue
            self.seen.add((name, place))
            self.keep(first)
            # A function reads its global names where it is called.
            self.need(self.program[first].names.read_later, place)
            for later in range(first + 1, place):
                if self.changes(later, name, self.program[first]):
                    self.keep(later)

    def keep(self, place: int) -> None:
        """Keep a statement, with its inputs and any seed set above it."""
        if place in self.kept:
            return
        self.kept.add(place)
        statement = self.program[place]
        self.need(statement.names.read, place)
        if _only_defines(statement):
            return
        self.need(statement.names.read_later, place)
        for earlier, other in enumerate(self.program[:place]):
            if other.cell == statement.cell and other.call.endswith("seed"):
                self.keep(earlier)

    def binder(self, name: str, place: int) -> int | None:
        """The last statement before a place that binds a name."""
        for earlier in reversed(range(place)):
            if name in self.program[earlier].names.bound:
                return earlier
        return None

    def changes(self, place: int, name: str, binder: Statement) -> bool:
        """Whether a statement changes the object that `binder` made."""
        if _only_defines(binder) or _only_defines(self.program[place]):
            return False
        # Any use of a random number generator moves it on.
        is_generator = re.search(
            rf"\b{name} = [\w.]*default_rng\([^()]*\)(?!\.)", binder.text
        )
        return any(
            is_generator or name in changed_by(code.node)
            for code in self.readers(name, place)
        )

    def readers(self, name: str, place: int) -> Iterator[Statement]:
        """Of a statement and the functions that it uses, those that read a
        global name."""
        statement = self.program[place]
        found = statement.names.read | statement.names.read_later
        if name in found:
            yield statement
        waiting = list(found)
        while waiting:
            if (first := self.binder(waiting.pop(), place)) is not None:
                used = self.program[first]
                if name in used.names.read_later:
                    yield used
                waiting += used.names.read_later - found
                found |= used.names.read_later


def _only_defines(statement: Statement) -> bool:
    is_definition = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
    return is_definition or statement.is_import
