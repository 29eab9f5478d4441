"""Next-token prediction: softmax regression on embeddings (chapter 20)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from classifiers.activations import softmax
from classifiers.arrays import Array, Integers, Seed
from classifiers.batches import minibatches
from classifiers.embeddings import embed, embedding_gradient
from classifiers.input_checks import check_count, check_labels, check_positive
from classifiers.losses import cross_entropy_gradient
from classifiers.optimizers import Adam


class LanguageModel(NamedTuple):
    """The parameters for N tokens, embeddings of d numbers and K inputs."""

    E: Array  # (N, d)
    W: Array  # (N, K * d)
    b: Array  # (N,)

    def logits(self, contexts: Integers) -> Array:
        """The next token's logits (B, N), after contexts (B, K)."""
        return embed(self.E, contexts) @ self.W.T + self.b


def new_model(N: int, d: int, K: int, seed: Seed = 0) -> LanguageModel:
    """Small random embeddings, and weights and biases of zero, in float32."""
    for name, size in {"N": N, "d": d, "K": K}.items():
        check_count(name, size)
    E = np.random.default_rng(seed).normal(0, 0.1, (N, d))
    arrays = E, np.zeros((N, K * d)), np.zeros(N)
    return LanguageModel(*(array.astype(np.float32) for array in arrays))


def next_token_examples(tokens: Integers, K: int) -> tuple[Integers, Integers]:
    """Each run of K token numbers (B, K), and the one after it (B,)."""
    check_count("K", K)
    check_count("the number of tokens", len(tokens), least=K + 1)
    windows = sliding_window_view(tokens, K + 1)
    return windows[:, :K], windows[:, K]


def gradient(
    model: LanguageModel, contexts: Integers, labels: Integers
) -> tuple[Array, Array, Array]:
    """The cross-entropy's gradient with respect to E, W and b."""
    delta = cross_entropy_gradient(model.logits(contexts), labels)  # (B, N)
    dE = embedding_gradient(model.E, contexts, delta @ model.W)
    return dE, delta.T @ embed(model.E, contexts), delta.sum(axis=0)


def train_epoch(
    model: LanguageModel,
    contexts: Integers,
    labels: Integers,
    rate: float = 0.02,
    seed: Seed = 0,
) -> None:
    """One pass of Adam, in place. The learning rate falls evenly to zero."""
    contexts, labels = check_examples(model, contexts, labels)
    check_positive("rate", rate)
    batches = minibatches(len(labels), 256, np.random.default_rng(seed))
    optimizers = [Adam() for _ in model]
    for t, rows in enumerate(batches):
        gradients = gradient(model, contexts[rows], labels[rows])
        for adam, theta, g in zip(optimizers, model, gradients, strict=True):
            adam.rate = rate * (1 - t / len(batches))
            adam.step(theta, g)


def next_token(
    model: LanguageModel,
    context: Sequence[int],
    rng: np.random.Generator,
    temperature: float = 1.0,
) -> int:
    """Draw a token with the probabilities that follow K token numbers."""
    check_positive("temperature", temperature)
    logits = model.logits(check_contexts(model, [context], 1)).astype(float)
    y = softmax(logits / temperature)[0]
    return int(rng.choice(len(y), p=y))


def check_examples(
    model: LanguageModel, contexts: ArrayLike, labels: ArrayLike
) -> tuple[Integers, Integers]:
    """Contexts (B, K) and labels (B,), as arrays of token numbers."""
    labels = check_labels(labels, classes=len(model.E))
    return check_contexts(model, contexts, len(labels)), labels


def check_contexts(
    model: LanguageModel, contexts: ArrayLike, rows: int
) -> Integers:
    """Refuse contexts of the wrong length, and tokens that E lacks."""
    contexts = np.asarray(contexts)
    N, d = model.E.shape
    shape = rows, model.W.shape[1] // d
    if contexts.shape != shape:
        raise ValueError(
            f"contexts must have shape {shape}, not {contexts.shape}"
        )
    if contexts.dtype.kind not in "iu":
        raise ValueError(
            f"contexts must hold token numbers, not {contexts.dtype}"
        )
    for token in (contexts.min(), contexts.max()):
        if not 0 <= token < N:
            raise ValueError(f"{token} is not a token number, 0 to {N - 1}")
    return contexts
