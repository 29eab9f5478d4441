"""The global names that some code reads and binds."""

import ast
from dataclasses import dataclass, field

Function = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass
class Names(ast.NodeVisitor):
    """Visit code in the order in which it runs, and collect its names."""

    read: set[str] = field(default_factory=set)  # before the code binds them
    bound: set[str] = field(default_factory=set)
    # What the code's functions read, whenever they are called.
    read_later: set[str] = field(default_factory=set)

    def visit_all(self, *parts: ast.AST | None) -> None:
        """Visit the parts that are there, in this order."""
        for part in filter(None, parts):
            self.visit(part)

    def note_read(self, names: set[str]) -> None:
        """A name that the code has bound itself needs nothing earlier."""
        self.read |= names - self.bound

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self.bound.add(node.id)
        else:
            self.note_read({node.id})

    def visit_alias(self, node: ast.alias) -> None:
        self.bound.add(node.asname or node.name.partition(".")[0])

    def visit_Assign(self, node: ast.Assign) -> None:
        self.visit_all(node.value, *node.targets)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.note_read({root(node.target)})
        self.visit_all(node.value, node.target)

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit_all(node.value, node.target)

    def visit_For(self, node: ast.For) -> None:
        self.visit_all(node.iter, node.target, *node.body, *node.orelse)

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> None:
        self.bound |= {node.name} if node.name else set()
        self.generic_visit(node)

    def visit_comprehension(self, node: ast.comprehension) -> None:
        self.visit_all(node.iter, node.target, *node.ifs)

    def visit_ListComp(self, node: Comprehension) -> None:
        is_dict = isinstance(node, ast.DictComp)
        parts = list(ast.iter_child_nodes(node))[: 1 + is_dict]
        inner = names_in(*node.generators, *parts)
        self.note_read(inner.read)
        self.read_later |= inner.read_later - inner.bound

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_Lambda(self, node: Function) -> None:
        self.visit(node.args)  # for the default values
        body = node.body if isinstance(node.body, list) else [node.body]
        inner = names_in(*body)
        arguments = {
            each.arg
            for each in ast.walk(node.args)
            if isinstance(each, ast.arg)
        }
        own = inner.bound | arguments
        self.read_later |= (inner.read | inner.read_later) - own

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        self.visit_all(*node.decorator_list, node.returns)
        self.visit_Lambda(node)
        self.bound.add(node.name)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self.visit_all(*node.decorator_list, *node.bases)
        inner = names_in(*node.body)
        self.note_read(inner.read)
        self.read_later |= inner.read_later
        self.bound.add(node.name)


def names_in(*parts: ast.AST) -> Names:
    """The names of some code."""
    names = Names()
    names.visit_all(*parts)
    return names


def root(node: ast.AST) -> str:
    """The `a` of `a.b[0].c()`; empty if the expression starts with no name."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(inner) | ast.Subscript(inner) | ast.Call(inner):
            return root(inner)
    return ""


def last_name(node: ast.AST) -> str:
    """The `c` of `a.b[0].c`, or of `c` alone."""
    return getattr(node, "attr", getattr(node, "id", ""))
