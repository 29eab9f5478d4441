"""Running the one-layer models of chapters 3 and 4 on NumPy arrays."""

import torch
from torch import Tensor, nn

from classifiers.arrays import Array
from classifiers.input_checks import check_features


def as_inputs(X: Array, model: nn.Module) -> Tensor:
    """Check that X fits the model, and make it a tensor of the same dtype."""
    weight = next(model.parameters()).detach().numpy()
    X = check_features(X, columns=weight.shape[1], dtype=weight.dtype)
    # PyTorch cannot share a reversed or read-only array, so it gets a copy.
    return torch.from_numpy(X.copy())


def logits(model: nn.Module, X: Array) -> Array:
    """The model's output for the rows of X, as a NumPy array."""
    with torch.no_grad():
        return model(as_inputs(X, model)).numpy()
