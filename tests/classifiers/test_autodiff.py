import operator

import numpy as np
import pytest
import torch

from classifiers import nonlinearities
from classifiers.autodiff import (
    Node,
    activate,
    cross_entropy,
    gradients,
    last_to_first,
)
from classifiers.backpropagation import loss_and_gradient
from classifiers.gradient_check import numerical_gradient
from classifiers.network import new_network

SHAPES = [(), (1,), (3,), (1, 3), (3, 1), (3, 3), (2, 3), (3, 2), (2, 1, 3)]
BINARY = {"+": operator.add, "*": operator.mul, "@": operator.matmul}


def apply(name, a, b):
    """One operation, on nodes or on tensors."""
    if name in BINARY:
        return BINARY[name](a, b)
    if name == "sum":
        return a.sum()
    if name == "T":
        return (
            a.T if isinstance(a, Node) else a.permute([*range(a.ndim)][::-1])
        )
    if isinstance(a, Node):
        return activate(a, nonlinearities.ACTIVATIONS[name])
    return getattr(torch, name)(a)


def run(program, leaves):
    nodes = list(leaves)
    for name, i, j in program:
        nodes.append(apply(name, nodes[i], nodes[j]))
    loss = nodes[-1].sum()
    for node in nodes[len(leaves) : -1]:
        loss = loss + apply("tanh", node, None).sum()
    return loss


def random_graph(seed, unary):
    """Leaves, and 25 operations that each take any earlier nodes."""
    rng = np.random.default_rng(seed)
    arrays = [np.array(rng.normal(0, 0.7, shape)) for shape in SHAPES]
    nodes, program = [Node(array) for array in arrays], []
    while len(program) < 25:
        name = rng.choice([*BINARY, "*", "@", "@", "@", "sum", "T", *unary])
        i, j = rng.integers(len(nodes), size=2)
        try:
            nodes.append(apply(name, nodes[i], nodes[j]))
        except ValueError:  # The shapes do not fit: draw again.
            continue
        program.append((name, i, j))
    return arrays, program


@pytest.mark.parametrize("seed", range(60))
def test_random_graphs_match_torch(seed):
    arrays, program = random_graph(seed, ["tanh", "sigmoid", "relu"])
    leaves = [Node(array) for array in arrays]
    tensors = [torch.tensor(array, requires_grad=True) for array in arrays]
    loss, reference = run(program, leaves), run(program, tensors)
    assert loss.value == pytest.approx(reference.item())
    expected = torch.autograd.grad(reference, tensors, materialize_grads=True)
    for ours, theirs in zip(gradients(loss, leaves), expected, strict=True):
        np.testing.assert_allclose(
            ours, theirs.numpy(), rtol=1e-9, atol=1e-11, strict=True
        )


@pytest.mark.parametrize("seed", range(100, 105))
def test_random_graphs_match_finite_differences(seed):
    arrays, program = random_graph(seed, ["tanh", "sigmoid"])
    leaves = [Node(array) for array in arrays]
    for i, ours in enumerate(gradients(run(program, leaves), leaves)):

        def loss(array, i=i):
            perturbed = [*leaves[:i], Node(array), *leaves[i + 1 :]]
            return run(program, perturbed).value

        measured = numerical_gradient(loss, arrays[i], epsilon=1e-6)
        np.testing.assert_allclose(ours, measured, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("activation", nonlinearities.ACTIVATIONS)
def test_a_network_matches_the_backward_pass(activation):
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(4, 4)), np.array([0, 2, 1, 2])
    network = new_network([4, 4, 5, 3], activation)
    layers = [(Node(W), Node(b)) for W, b in network.layers]
    H = Node(X)
    for W, b in layers:
        Z = H @ W.T + b
        H = activate(Z, network.activation)
    loss = cross_entropy(Z, labels) * Node(3)
    pieces = gradients(loss, [node for layer in layers for node in layer])
    value, gradient = loss_and_gradient(network, X, labels)
    assert loss.value == pytest.approx(3 * value)
    assert np.concatenate(pieces, axis=None) == pytest.approx(3 * gradient)


def test_each_rule_runs_once_however_many_paths_there_are():
    x = Node(1)
    calls = []
    y = Node(1, (x, lambda g: calls.append(g) or g))
    for _ in range(100):
        y = y + y
    assert gradients(y, [x]) == [2.0**100]
    assert len(calls) == 1


def test_a_graph_deeper_than_the_recursion_limit():
    x = y = Node(2)
    for _ in range(5000):
        y = y + x
    assert gradients(y, [x]) == [5001]


def test_calls_leave_nothing_behind():
    x = Node([1, 2])
    square = x * x
    loss, other = square.sum(), (square * x).sum()
    (first,) = gradients(loss, [x])
    first *= 100
    assert gradients(other, [x])[0].tolist() == [3, 12]
    assert gradients(loss, [x])[0].tolist() == [2, 4]


def test_gradients_share_no_memory_and_ignore_later_edits():
    array = np.array([1.0, 2.0])
    a, b = Node(array), Node(array)
    loss = ((a + b) * a).sum()
    array[:] = 0
    da, db = gradients(loss, [a, b])
    assert (da.tolist(), db.tolist()) == ([3, 6], [1, 2])
    assert not np.shares_memory(*gradients((a + b).sum(), [a, b]))


def test_the_loss_an_inner_node_and_an_unused_one():
    x, unused = Node(3), Node(np.ones((2, 1)))
    inner = x * x
    loss = inner * x
    by_loss, by_inner, by_unused = gradients(loss, [loss, inner, unused])
    assert (by_loss, by_inner, by_unused.tolist()) == (1, 3, [[0], [0]])


def test_bad_input():
    vector = Node([1, 2])
    with pytest.raises(ValueError, match=r"shape \(2,\)"):
        gradients(vector, [vector])
    with pytest.raises(ValueError, match=r"matrices, not \(2, 2\) and \(2,\)"):
        Node(np.eye(2)) @ vector
    with pytest.raises(TypeError, match="wrap the int"):
        vector * 2
    with pytest.raises(TypeError, match="unsupported operand"):
        np.ones(2) * vector


def test_a_value_changed_before_the_gradient():
    w = Node(3)
    y = w * w
    w.value -= 1
    assert gradients(y, [w]) == [6]


@pytest.mark.parametrize("seed", range(10))
def test_no_operation_sees_a_later_change(seed):
    arrays, program = random_graph(seed, ["tanh", "sigmoid", "relu"])
    leaves = [Node(array) for array in arrays]
    tensors = [torch.tensor(array, requires_grad=True) for array in arrays]
    # This activation's derivative is the very array that it was given.
    Z = activate(leaves[6], lambda A: (A**2 / 2, A))
    loss = run(program, leaves) + cross_entropy(Z, [0, 2])
    reference = run(program, tensors) + torch.nn.functional.cross_entropy(
        tensors[6] ** 2 / 2, torch.tensor([0, 2])
    )
    for node in last_to_first(loss):
        node.value -= 1
    expected = torch.autograd.grad(reference, tensors, materialize_grads=True)
    for ours, theirs in zip(gradients(loss, leaves), expected, strict=True):
        np.testing.assert_allclose(ours, theirs.numpy(), 1e-9, 1e-11)


def test_what_nodes_cannot_do_gets_one_message():
    names = {"a": Node(3), "b": Node(5), "x": np.eye(2)}
    attempts = "a-b -a 2*a a*2 a/2 2/a a/b 1-a a**2 sum([a,b]) x+a a+x x@a a@x"
    messages = set()
    for attempt in attempts.split():
        with pytest.raises(TypeError, match=r"Node\(-1\) \* b") as error:
            eval(attempt, names)
        messages.add(str(error.value))
    assert len(messages) == 1


def test_what_the_message_advises_works():
    a, b = Node(3), Node(5)
    loss = sum([a * Node(1 / 2), a + Node(-1) * b], Node(0))
    assert loss.value == -0.5 and gradients(loss, [a, b]) == [1.5, -1]
