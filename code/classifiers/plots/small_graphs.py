"""Two small computation graphs, with all their numbers (chapter 7)."""

from typing import NamedTuple

import numpy as np

from classifiers import autodiff, nonlinearities
from classifiers.activations import softmax
from classifiers.arrays import Array
from classifiers.autodiff import Node
from classifiers.plots.hidden_layers import number

Place = tuple[float, float]


class Quantity(NamedTuple):
    """One node of a graph."""

    place: Place
    value: float
    gradient: float | None  # None if the backward pass stops before it
    working: str = ""  # how the forward pass finds it, unless it is given
    weighted: bool = False  # whether the arrows into it carry weights


class Arrow(NamedTuple):
    """A use of one node by another, with its local derivative."""

    tail: str
    head: str
    derivative: float
    label_at: float = 0.5  # the fraction of the way from tail to head


class Graph(NamedTuple):
    """Nodes by name in topological order, their arrows, and the layout."""

    nodes: dict[str, Quantity]
    arrows: list[Arrow]
    titles: dict[Place, str]
    key: Place  # of the box that names the two halves
    xlim: tuple[float, float]
    ylim: tuple[float, float]


def numeral(value: float) -> str:
    """A number with at most three decimals."""
    return number(round(float(value), 3))


def product(first: float, second: float) -> str:
    """A multiplication written out, with negative factors in parentheses."""
    return f"{_operand(first)} × {_operand(second)}"


def _operand(value: float) -> str:
    return f"({numeral(value)})" if value < 0 else numeral(value)


def unit_graph(w: float, x: float, b: float) -> Graph:
    """A sigmoid unit with one input, and its loss for the label 1."""
    weight, feature, bias = Node(w), Node(x), Node(b)
    term = weight * feature
    logit = term + bias
    output = autodiff.activate(logit, nonlinearities.sigmoid)
    loss = autodiff.activate(output, lambda y: (-np.log(y), -1 / y))
    computed = [weight, feature, bias, term, logit, output, loss]
    K, z, y = (float(node.value) for node in (term, logit, output))
    rows = [
        ("w", (0, 1), "", ""),
        ("x", (0, -0.2), "", ""),
        ("b", (1, -0.2), "", ""),
        ("K", (1, 1), "= wx", product(w, x)),
        ("z", (2, 1), "= K + b", f"{numeral(K)} + {_operand(b)}"),
        ("y", (3.1, 1), r"= \mathrm{sigmoid}(z)", f"sigmoid({numeral(z)})"),
        ("η", (4.2, 1), r"= -\ln y", f"−ln {numeral(y)}"),
    ]
    nodes, titles = {}, {}
    for (name, place, formula, working), node, gradient in zip(
        rows, computed, autodiff.gradients(loss, computed), strict=True
    ):
        value = float(node.value)
        working = working and f"{name} = {working} = {numeral(value)}"
        nodes[name] = Quantity(place, value, float(gradient), working)
        titles[place[0], place[1] + 0.52] = f"${name} {formula}$"
    arrows = [
        Arrow("w", "K", x),
        Arrow("x", "K", w),
        Arrow("K", "z", 1),
        Arrow("b", "z", 1),
        Arrow("z", "y", y * (1 - y)),
        Arrow("y", "η", -1 / y),
    ]
    return Graph(nodes, arrows, titles, (4, -0.2), (-0.3, 4.65), (-0.6, 1.7))


def network_graph(
    layers: list[tuple[Array, Array]], x: Array, label: int
) -> Graph:
    """A network with one small ReLU layer, and its loss for one example."""
    (W1, b1), (W2, b2) = layers
    A = Node([x]) @ Node(W1).T + Node(b1)
    H = autodiff.activate(A, nonlinearities.relu)
    Z = H @ Node(W2).T + Node(b2)
    loss = autodiff.cross_entropy(Z, np.array([label]))
    a, h, z = (node.value[0] for node in (A, H, Z))
    da, dh, dz = (rows[0] for rows in autodiff.gradients(loss, [A, H, Z]))
    columns = {"x": 0, "a": 1.7, "h": 2.6, "z": 4.3, "loss": 5.35}
    nodes: dict[str, Quantity] = {}
    arrows: list[Arrow] = []

    def place(name: str, j: int, count: int) -> Place:
        return columns[name], (count - 1) / 2 - j

    def layer(tail: str, head: str, *arrays: Array) -> None:
        inputs, *units = arrays
        for j, (row, bias, value, gradient) in enumerate(
            zip(*units, strict=True)
        ):
            terms = [*map(product, row, inputs), _operand(bias)]
            working = f"{' + '.join(terms)} = {numeral(value)}"
            at = place(head, j, len(units[0]))
            nodes[f"{head}{j}"] = Quantity(
                at, value, gradient, working, weighted=True
            )
            # Labels go near the larger layer, where the lines are apart.
            near = 0.7 if len(inputs) < len(units[0]) else 0.3
            arrows.extend(
                Arrow(f"{tail}{k}", f"{head}{j}", weight, near)
                for k, weight in enumerate(row)
            )

    for k, value in enumerate(x):
        nodes[f"x{k}"] = Quantity(place("x", k, len(x)), value, None)
    layer("x", "a", x, W1, b1, a, da)
    for j, slope in enumerate(nonlinearities.relu(a)[1]):
        working = f"ReLU({numeral(a[j])}) = {numeral(h[j])}"
        nodes[f"h{j}"] = Quantity(place("h", j, len(h)), h[j], dh[j], working)
        arrows.append(Arrow(f"a{j}", f"h{j}", float(slope)))
    layer("h", "z", h, W2, b2, z, dz)
    y, eta = softmax(Z.value)[0, label], float(loss.value)
    working = f"the loss is −ln {numeral(y)} = {numeral(eta)}"
    nodes["loss"] = Quantity(place("loss", 0, 1), eta, 1, working)
    arrows += [Arrow(f"z{m}", "loss", slope) for m, slope in enumerate(dz)]

    top = (max(len(x), len(h), len(z)) - 1) / 2 + 0.55
    names = [r"$\mathbf{x}$", r"$\mathbf{a}_1$", r"$\mathbf{h}_1$"]
    names += [r"$\mathbf{a}_2$", r"loss $\eta$"]
    titles: dict[Place, str] = {
        (across, top): name
        for across, name in zip(columns.values(), names, strict=True)
    }
    key, ylim = (5.2, 0.5 - top), (0.1 - top, top + 0.15)
    return Graph(nodes, arrows, titles, key, (-0.3, 5.65), ylim)
