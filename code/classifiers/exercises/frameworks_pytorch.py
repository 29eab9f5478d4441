"""The checker for chapter 9's PyTorch exercise."""

import numpy as np
from torch import nn

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, Wrong, checker, expect


@checker
def check_load_dense(load_dense: Function) -> None:
    """A Keras layer's arrays, copied into a PyTorch layer."""
    _try_layer(load_dense, np.array([[0, 1], [2, 3]]), np.array([7, 8]))
    for draw in draws(2):
        n_in, n_out = draw.count(), draw.count()
        _try_layer(load_dense, draw.numbers(n_in, n_out), draw.numbers(n_out))


def _try_layer(
    load_dense: Function, kernel: np.ndarray, bias: np.ndarray
) -> None:
    layer = nn.Linear(*kernel.shape)
    W, b = layer.weight, layer.bias
    old_W = nn.init.constant_(W, 0.5).tolist()
    old_b = nn.init.constant_(b, 0.5).tolist()
    shared: list[bool] = []

    def loaded(kernel: np.ndarray, bias: np.ndarray) -> tuple:
        load_dense(layer, kernel, bias)
        new = layer.weight.detach().numpy(), layer.bias.detach().numpy()
        shared.extend(map(np.shares_memory, new, (kernel, bias)))
        return new

    kernel, bias = kernel.astype(np.float32), bias.astype(np.float32)
    expect(
        loaded,
        {"kernel": kernel, "bias": bias},
        (kernel.T, bias),
        {
            "It leaves the layer as it was.": (old_W, old_b),
            "It does not transpose the kernel.": (kernel, bias),
            "It forgets the bias.": (kernel.T, old_b),
        },
    )
    if layer.weight is not W or layer.bias is not b:
        raise Wrong(
            "It replaces the parameters, so an optimizer would go on "
            "training the old ones. Copy into them instead."
        )
    if not (W.requires_grad and b.requires_grad):
        raise Wrong("It freezes the parameters. Use torch.no_grad() instead.")
    if any(shared):
        raise Wrong(
            "The layer shares memory with an array, so training would change "
            "that array too. Copy the values."
        )
