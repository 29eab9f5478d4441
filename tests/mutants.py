"""Small wrong edits of a piece of code, made one at a time."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
PAIRS = "min:max argmin:argmax minimum:maximum sum:mean any:all zeros:ones"
NAMES = dict(pair.split(":") for pair in PAIRS.split())
NAMES |= {second: first for first, second in NAMES.items()}
MOST_TURNS = 100_000  # of a `while` loop, before it counts as endless


def changed(node, **fields):
    copy = deepcopy(node)
    vars(copy).update(fields)
    return copy


def variants(node):
    """What could stand in a node's place by mistake."""
    for other in OPERATORS.get(type(getattr(node, "op", None)), []):
        yield changed(node, op=other())
    match node:
        case ast.Compare(ops=[op]):
            for other in OPERATORS.get(type(op), []):
                yield changed(node, ops=[other()])
        case ast.BinOp():  # A term or a factor is forgotten.
            yield from (node.left, node.right)
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute(attr=name) if name in NAMES:
            yield changed(node, attr=NAMES[name])
        case ast.Name(id=name) if name in NAMES:
            yield changed(node, id=NAMES[name])
        case ast.Call():
            for left_out in node.keywords:
                kept = [word for word in node.keywords if word is not left_out]
                yield changed(node, keywords=kept)
            if len(node.args) == 1 and not node.keywords:
                yield node.args[0]
        case ast.If() | ast.AugAssign() | ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()


def mutants(source):
    """Each mutant of the functions in some code, under a description."""
    tree, found = ast.parse(source), {}
    lines = ast.unparse(tree).splitlines()
    for function in tree.body:
        if not isinstance(function, ast.FunctionDef | ast.ClassDef):
            continue
        for node in ast.walk(function):
            for variant in variants(node):
                # The memo makes the copy hold the variant in the node's place.
                text = ast.unparse(deepcopy(tree, {id(node): variant}))
                pairs = zip(lines, text.splitlines(), strict=False)
                for old, new in pairs:
                    if old != new:
                        is_cut = new.strip() == "pass"
                        name = f"no {old.strip()}" if is_cut else new.strip()
                        found[text] = name
                        break
    return [(name, text) for text, name in found.items()]


def without_endless_loops(source):
    """The same code, raising an error where it would loop for ever."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.While):
            node.body[:0] = ast.parse("next(_turns)").body
    return f"_turns = iter(range({MOST_TURNS}))\n{ast.unparse(tree)}"
