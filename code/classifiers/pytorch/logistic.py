"""The sigmoid unit as a PyTorch module (chapter 3)."""

import torch
from torch import Tensor, nn

from classifiers.arrays import Array, Integers
from classifiers.history import History
from classifiers.input_checks import check_count, check_dataset, check_positive
from classifiers.logistic import scores
from classifiers.pytorch.one_layer import as_inputs, logits


class SigmoidUnit(nn.Module):
    """Logistic regression. It returns logits: the loss applies the sigmoid."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(inputs, 1)

    def forward(self, X: Tensor) -> Tensor:
        """One logit for each row of X (B, N), shape (B,)."""
        return self.linear(X).squeeze(1)  # (B, 1) becomes (B,)


def train(
    model: SigmoidUnit, X: Array, labels: Integers, rate: float, epochs: int
) -> History:
    """Train the model in place, with one step in each epoch."""
    X, labels = check_dataset(X, labels, classes=2)
    check_positive("rate", rate)
    check_count("epochs", epochs)
    inputs = as_inputs(X, model)
    targets = torch.tensor(labels.tolist(), dtype=inputs.dtype)

    loss_function = nn.BCEWithLogitsLoss()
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
