"""L2 regularization, dropout and early stopping in PyTorch (chapter 11)."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from itertools import pairwise

import torch
from torch import Tensor, nn


def adam_with_decay(
    model: nn.Module, rate: float, strength: float
) -> torch.optim.Adam:
    """Adam, with ``strength * W`` added to each weight matrix's gradient."""
    # Given model.parameters() whole, it would decay the biases too.
    weights = [p for p in model.parameters() if p.ndim > 1]
    biases = [p for p in model.parameters() if p.ndim == 1]
    groups: list[dict] = [
        {"params": weights, "weight_decay": strength},
        {"params": biases},
    ]
    return torch.optim.Adam(groups, lr=rate)


def dropout_network(sizes: Sequence[int], p: float) -> nn.Sequential:
    """A ReLU network that drops hidden units until you call its `eval`."""
    layers: list[nn.Module] = []
    for n_in, n_out in pairwise(sizes[:-1]):
        layers += [nn.Linear(n_in, n_out), nn.ReLU(), nn.Dropout(p)]
    return nn.Sequential(*layers, nn.Linear(sizes[-2], sizes[-1]))


def stop_early(
    model: nn.Module,
    train_epoch: Callable[[], object],
    validation: tuple[Tensor, Tensor],
    epochs: int,
    patience: int,
) -> None:
    """Train, then restore the weights that had the lowest validation loss."""
    X, labels = validation
    best_loss, best_epoch, best = math.inf, 0, deepcopy(model.state_dict())
    for epoch in range(1, epochs + 1):
        model.train()
        train_epoch()
        model.eval()
        with torch.no_grad():
            loss = nn.functional.cross_entropy(model(X), labels).item()
        if loss < best_loss:
            best_loss, best_epoch = loss, epoch
            best = deepcopy(model.state_dict())  # a copy, not a view
        if epoch - best_epoch >= patience:
            break
    model.load_state_dict(best)
