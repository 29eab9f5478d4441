"""Softmax regression as a PyTorch module (chapter 4)."""

import torch
from torch import Tensor, nn

from classifiers.arrays import Array, Integers
from classifiers.history import History
from classifiers.input_checks import check_count, check_dataset, check_positive
from classifiers.pytorch.one_layer import as_inputs, logits
from classifiers.softmax_regression import scores


class SoftmaxClassifier(nn.Module):
    """Softmax regression. It returns logits: the loss applies the softmax."""

    def __init__(self, inputs: int, classes: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, classes)

    def forward(self, X: Tensor) -> Tensor:
        """The logits, shape (B, M), for X (B, N)."""
        return self.linear(X)


def train(
    model: SoftmaxClassifier,
    X: Array,
    labels: Integers,
    rate: float,
    epochs: int,
) -> History:
    """Train the model in place, with one step in each epoch."""
    X, labels = check_dataset(X, labels, classes=model.linear.out_features)
    check_positive("rate", rate)
    check_count("epochs", epochs)
    inputs = as_inputs(X, model)
    targets = torch.tensor(labels.tolist(), dtype=torch.long)

    loss_function = nn.CrossEntropyLoss()
    optimizer = torch.optim.SGD(model.parameters(), lr=rate)
    history = History()
    history.record(0, **scores(logits(model, X), labels))
    for epoch in range(1, epochs + 1):
        optimizer.zero_grad()
        loss = loss_function(model(inputs), targets)
        loss.backward()
        optimizer.step()
        if epoch % 10 == 0 or epoch == epochs:
            history.record(epoch, **scores(logits(model, X), labels))
    return history
