"""The graphs of chapter 7, and the passes through them."""

import re

import numpy as np
import pytest
from matplotlib.figure import Figure

from classifiers.backpropagation import loss_and_gradient
from classifiers.network import Network, new_network
from classifiers.plots.passes import Passes
from classifiers.plots.small_graphs import network_graph, unit_graph

X = np.array([1.0, -2.0])
NETWORK = new_network([2, 3, 2], seed=1)
NETWORK.theta += 0.25
GRAPHS = [unit_graph(0.5, -3, 1), network_graph(NETWORK.layers, X, 1)]


def draw(passes, step):
    ax = Figure().subplots()
    return passes.draw(ax, step), [text.get_text() for text in ax.texts]


@pytest.mark.parametrize("graph", GRAPHS)
def test_the_arrows_and_the_gradients_obey_the_chain_rule(graph):
    *nodes, loss = graph.nodes
    assert graph.nodes[loss].gradient == 1
    for name in nodes:
        if graph.nodes[name].gradient is not None:
            assert graph.nodes[name].gradient == pytest.approx(
                sum(
                    graph.nodes[arrow.head].gradient * arrow.derivative
                    for arrow in graph.arrows
                    if arrow.tail == name
                )
            )


@pytest.mark.parametrize("graph", GRAPHS)
def test_no_step_uses_a_number_that_is_found_later(graph):
    order = Passes(graph).steps.index
    for tail, head, *_ in graph.arrows:
        if graph.nodes[tail].working:
            assert order(("value", tail)) < order(("value", head))
        if graph.nodes[tail].gradient is not None:
            assert order(("gradient", head)) < order(("gradient", tail))


def test_the_text_gives_each_unit_the_gradients_of_backpropagation():
    passes = Passes(GRAPHS[1])
    _, gradient = loss_and_gradient(NETWORK, X[None], np.array([1]))
    layers = Network(NETWORK.sizes, NETWORK.activation, gradient).layers
    for column, (dW, db) in zip("az", layers, strict=True):
        assert dW.any()
        for j, row in enumerate(dW):
            step = passes.steps.index(("weights", f"{column}{j}"))
            text = draw(passes, step)[0].replace("−", "-")
            numbers = [float(n) for n in re.findall(r"-?\d+\.?\d*", text)]
            shown = [numbers[0], *numbers[-len(row) :]]
            assert shown == pytest.approx([db[j], *row], abs=6e-4)


def test_a_gradient_is_a_question_mark_until_its_step():
    passes = Passes(unit_graph(2, 3, -6))
    step = passes.steps.index(("gradient", "w"))
    _, before = draw(passes, step - 1)
    text, after = draw(passes, step)
    assert before[after.index("−1.5")] == "?"
    assert text.endswith("(−0.5) × 3 = −1.5.")
