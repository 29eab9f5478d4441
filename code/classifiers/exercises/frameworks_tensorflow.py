"""The checker for chapter 9's Keras exercise."""

from typing import Any

import numpy as np

from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
)
from classifiers.losses import cross_entropy
from classifiers.tensorflow.network import build_model

EXTRAS = "nesterov weight_decay clipnorm clipvalue global_clipnorm use_ema"


@checker
def check_prepare(prepare: Function) -> None:
    """A model of logits, compiled for cross-entropy and momentum."""
    models = {M: _prepared(prepare, M) for M in (3, 2, 7)}

    def loss(Z: np.ndarray, labels: np.ndarray) -> float:
        model = models[Z.shape[1]]
        return float(model.compute_loss(y=labels, y_pred=Z.astype("float32")))

    Z, labels = np.array([[2, -1, 0.5], [0, 3, 1]]), np.array([2, 2])
    try:
        attempt(loss, logits=Z, labels=labels)
    except Wrong as wrong:
        raise Wrong(
            "The loss fails. It must take whole-number labels and then "
            f"logits, as Keras's sparse losses do.\n{wrong}"
        ) from wrong.__cause__
    right = cross_entropy(Z, labels)
    clipped = cross_entropy(np.log(Z.clip(1e-7, 1)), labels)
    expect(
        loss,
        {"logits": Z, "labels": labels},
        right,
        {
            "Keras expects probabilities unless told from_logits=True.": (
                clipped
            ),
            "It sums the losses, where PyTorch takes their mean.": 2 * right,
        },
        otherwise="The loss is not the mean cross-entropy of the logits.",
        tolerance=1e-4,
    )
    for draw in draws(1):
        S, M = draw.count(), draw.choice(list(models))
        Z, labels = draw.numbers(S, M), draw.labels(S, M)
        expect(
            loss,
            {"logits": Z, "labels": labels},
            cross_entropy(Z, labels),
            otherwise="The loss is not the mean cross-entropy of the logits.",
            tolerance=1e-4,
        )
    _check_optimizer(models[3].optimizer)


def _prepared(prepare: Function, classes: int) -> Any:
    model = build_model([2, classes], "relu")

    def compiled() -> bool:
        prepare(model)
        return model.compiled and model.loss is not None

    if not attempt(compiled):
        raise Wrong("It must call model.compile with an optimizer and a loss.")
    return model


def _check_optimizer(optimizer: Any) -> None:
    if type(optimizer).__name__ != "SGD":
        raise Wrong("The optimizer should be Keras's SGD, with momentum.")
    for name in EXTRAS.split():
        if getattr(optimizer, name):
            raise Wrong(f"It sets {name}, and the PyTorch program does not.")
    for name, right in {"learning_rate": 0.05, "momentum": 0.8}.items():
        value = float(np.asarray(getattr(optimizer, name)))
        if not np.isclose(value, right):
            raise Wrong(f"Its {name} is {value:.3g}, not {right}.")
