"""The checker for chapter 19's PyTorch exercise."""

import torch
from torch import nn

from classifiers.exercises.cases import Draw, draws
from classifiers.exercises.checking import Function, Wrong, attempt, checker


def _pretrained(draw: Draw) -> nn.Sequential:
    """A small CNN for images of one channel and 4 by 4 pixels."""
    F, width = draw.count(), draw.count(2)
    model = nn.Sequential(nn.Conv2d(1, F, 3), nn.ReLU(), nn.Flatten())
    if draw.choice([False, True]):
        model.extend([nn.Linear(4 * F, width), nn.Tanh()])
        return model.append(nn.Linear(width, draw.count(2)))
    return model.append(nn.Linear(4 * F, draw.count(2)))


def _layers(model: nn.Module) -> list[nn.Module]:
    return [layer for layer in model.modules() if not list(layer.children())]


def _check_body(body: nn.Module, original: nn.Module) -> None:
    if repr(body) != repr(original):
        raise Wrong("Replace the last layer, and keep all the others.")
    for new, old in zip(body.parameters(), original.parameters(), strict=True):
        if not torch.equal(new, old):
            raise Wrong("It changes the weights that the model had learned.")
        if new.requires_grad:
            raise Wrong(
                "The earlier layers are not frozen. Set requires_grad on "
                "each parameter; eval() does not do that."
            )


def _check_head(head: nn.Linear, old: nn.Linear, classes: int) -> None:
    outputs, inputs = head.weight.shape
    if (inputs, outputs) != (old.in_features, classes):
        raise Wrong(
            f"Its last layer has {inputs} inputs and {outputs} outputs, "
            f"where {old.in_features} and {classes} belong."
        )
    if torch.equal(head.weight, old.weight):
        raise Wrong("The last layer is still the old one.")
    if not all(parameter.requires_grad for parameter in head.parameters()):
        raise Wrong("The new layer is frozen too. Freeze first, then add it.")


@checker
def check_with_new_head(with_new_head: Function) -> None:
    """A frozen model with a new last layer that can be trained."""
    with torch.random.fork_rng(devices=[]):  # Keep the reader's seed.
        for draw in draws(1):
            model, classes = _pretrained(draw), draw.count(2)
            answer = attempt(with_new_head, model=model, classes=classes)
            if not isinstance(answer, nn.Module):
                raise Wrong("It should return the model.")
            *body, head = _layers(answer)
            if not isinstance(head, nn.Linear):
                raise Wrong("It should end in an nn.Linear, for the logits.")
            *original, old = _layers(model)
            assert isinstance(old, nn.Linear)
            _check_body(nn.Sequential(*body), nn.Sequential(*original))
            _check_head(head, old, classes)
