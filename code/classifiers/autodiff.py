"""Reverse-mode automatic differentiation over arrays (chapter 7).

Compute with nodes as you would with arrays, and then ask `gradients` for the
derivatives of the result. Wrap every operand in a `Node`, constants too.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import count
from typing import NoReturn

import numpy as np
from numpy.typing import ArrayLike

from classifiers import losses
from classifiers.arrays import Array, Integers
from classifiers.nonlinearities import Activation

#: A vector-Jacobian product: from the upstream gradient, one input's gradient.
Rule = Callable[[Array], Array]

_serials = count()


def _refuse(*operands: object) -> NoReturn:
    raise TypeError(
        "unsupported operand or operator: nodes have +, * and @, with a Node "
        "on each side, so wrap the int, float or array in Node(...). Write "
        "2 * a as Node(2) * a, a / 2 as a * Node(1 / 2), -a as Node(-1) * a, "
        "a - b as a + Node(-1) * b, and sum(nodes) as sum(nodes, Node(0))."
    )


class Operand:
    """A base class that makes unsupported operators raise a helpful error."""

    __array_ufunc__ = None  # NumPy must not treat a node as a number.
    __radd__ = __rmul__ = __rmatmul__ = __neg__ = __pos__ = _refuse
    __sub__ = __rsub__ = __truediv__ = __rtruediv__ = _refuse
    __pow__ = __rpow__ = __abs__ = _refuse


class Node(Operand):
    """An array, with the nodes it came from and a backward rule for each."""

    def __init__(self, value: ArrayLike, *inputs: tuple[Node, Rule]) -> None:
        self.value = np.array(value, dtype=float)
        self.inputs = inputs
        self.serial = next(_serials)  # Later nodes get higher numbers.

    def __add__(self, other: Node) -> Node:
        a, b = values(self, other)
        return Node(a + b, (self, lambda g: g), (other, lambda g: g))

    def __mul__(self, other: Node) -> Node:
        a, b = values(self, other)
        return Node(a * b, (self, lambda g: g * b), (other, lambda g: g * a))

    def __matmul__(self, other: Node) -> Node:
        P, Q = values(self, other)
        if P.ndim != 2 or Q.ndim != 2:
            raise ValueError(f"@ takes matrices, not {P.shape} and {Q.shape}")
        return Node(
            P @ Q, (self, lambda G: G @ Q.T), (other, lambda G: P.T @ G)
        )

    @property
    def T(self) -> Node:
        return Node(self.value.T, (self, lambda G: G.T))

    def sum(self) -> Node:
        shape = self.value.shape
        return Node(self.value.sum(), (self, lambda g: np.full(shape, g)))


def values(*nodes: Node) -> list[Array]:
    """Copy the nodes' arrays, so that later changes do not affect them."""
    if not all(isinstance(node, Node) for node in nodes):
        _refuse()
    return [np.array(node.value) for node in nodes]


def activate(A: Node, activation: Activation) -> Node:
    """Apply an elementwise function that returns values and derivatives."""
    H, slopes = activation(*values(A))
    return Node(H, (A, lambda G: G * slopes))


def cross_entropy(Z: Node, labels: Integers) -> Node:
    """The mean loss of logits (S, M) against labels (S,)."""
    (logits,) = values(Z)
    delta = losses.cross_entropy_gradient(logits, labels)
    return Node(losses.cross_entropy(logits, labels), (Z, lambda g: g * delta))


def unbroadcast(gradient: Array, shape: tuple[int, ...]) -> Array:
    """Add up the gradients of the copies that broadcasting made."""
    added = tuple(range(gradient.ndim - len(shape)))
    gradient = gradient.sum(axis=added)  # Now it has as many axes as shape.
    stretched = tuple(axis for axis, size in enumerate(shape) if size == 1)
    return gradient.sum(axis=stretched, keepdims=True)


def last_to_first(result: Node) -> list[Node]:
    """The result and the nodes it came from, in reverse topological order."""
    found, waiting = set(), [result]
    while waiting:  # Recursion would fail on a graph 1,000 nodes deep.
        node = waiting.pop()
        if node not in found:
            found.add(node)
            waiting += [source for source, _ in node.inputs]
    return sorted(found, key=lambda node: node.serial, reverse=True)


def gradients(loss: Node, wanted: Sequence[Node]) -> list[Array]:
    """The gradient of a single number with respect to each wanted node."""
    if loss.value.shape != ():
        raise ValueError(f"the loss has shape {loss.value.shape}, not ()")
    order = last_to_first(loss)
    bar = {node: np.zeros(node.value.shape) for node in [*order, *wanted]}
    bar[loss] += 1
    for node in order:
        for source, rule in node.inputs:
            bar[source] += unbroadcast(rule(bar[node]), source.value.shape)
    return [bar[node] for node in wanted]
