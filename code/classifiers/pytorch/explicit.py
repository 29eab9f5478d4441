"""Chapter 5's multilayer perceptron and its training step, in PyTorch."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn

from classifiers.arrays import Array, Integers, Seed
from classifiers.input_checks import check_positive, check_sizes

Step = Callable[[Array, Integers], tuple[float, float]]


class MLP(nn.Module):
    """Fully connected layers, with a ReLU after all but the last."""

    def __init__(
        self, sizes: Sequence[int], seed: Seed, he: bool = False
    ) -> None:
        super().__init__()
        check_sizes(sizes)
        rng = np.random.default_rng(seed)
        self.layers = nn.ModuleList()
        for n_in, n_out in pairwise(sizes):
            std = np.sqrt(2 / n_in) if he else 1.0
            W = rng.normal(0, std, (n_out, n_in))
            layer = nn.Linear(n_in, n_out)
            layer.weight = nn.Parameter(torch.tensor(W, dtype=torch.float32))
            nn.init.zeros_(layer.bias)
            self.layers.append(layer)

    def forward(self, X: Tensor) -> Tensor:
        """The logits, shape (B, M), for X of shape (B, N)."""
        *hidden, last = self.layers
        H = X
        for layer in hidden:
            H = torch.relu(layer(H))
        return last(H)


def make_step(model: MLP, rate: float) -> Step:
    """A function that takes one step of Adam on the batch it is given."""
    check_positive("rate", rate)
    optimizer = torch.optim.Adam(model.parameters(), lr=rate)

    def step(X: Array, labels: Integers) -> tuple[float, float]:
        logits = model(torch.tensor(X, dtype=torch.float32))
        targets = torch.tensor(labels, dtype=torch.long)
        loss = nn.functional.cross_entropy(logits, targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        right = logits.argmax(dim=1) == targets
        return loss.item(), right.float().mean().item()

    return step
