"""The checker for chapter 4's PyTorch exercise."""

import numpy as np
import torch

from classifiers.activations import softmax
from classifiers.arrays import Array
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, Wrong, checker, expect
from classifiers.pytorch.softmax_regression import SoftmaxClassifier
from classifiers.scaling import Standardizer


def _try_cases(on_raw_data: Function) -> None:
    """Try a function of a model's W and b, its statistics, and raw X."""
    W, b = np.array([[1.0, 0], [0, 1], [-1, -1]]), np.array([0.0, 0, 2])
    mean, spread = np.array([5.0, 1.0]), np.array([2.0, 4.0])
    X = np.array([[9.0, 5.0], [3.0, 1.0], [5.0, -3.0], [6.0, 7.0]])
    model = {"W": W, "b": b, "mean": mean, "spread": spread}
    Z = (X - mean) / spread @ W.T + b
    expect(
        on_raw_data,
        {**model, "X": X},
        softmax(Z),
        {
            "It returns logits, not probabilities.": Z,
            "It returns labels, not probabilities.": Z.argmax(axis=1),
            "Its softmax runs over the examples.": softmax(Z.T).T,
            "It applies softmax twice.": softmax(softmax(Z)),
            "It does not standardize X.": softmax(X @ W.T + b),
            "It standardizes X by X's own statistics.": softmax(
                Standardizer.fit(X)(X) @ W.T + b
            ),
        },
        tolerance=1e-5,
    )
    expect(on_raw_data, {**model, "X": X[:1]}, softmax(Z[:1]), tolerance=1e-5)
    expect(
        on_raw_data,
        {**model, "b": b + 1000, "X": X},
        softmax(Z),
        otherwise="It fails for large logits.",
        tolerance=1e-3,
    )
    X[0] *= 1000
    expect(
        on_raw_data,
        {**model, "X": X},
        softmax((X - mean) / spread @ W.T + b),
        otherwise="It fails when one row's logits are far larger than the "
        "other rows'.",
        tolerance=1e-5,
    )
    for draw in draws(2):
        B, M, N = draw.count(), draw.count(2), draw.count()
        # The logits stay small enough for float32 to hold their differences.
        W, b = draw.numbers(M, N).clip(-2, 2), draw.numbers(M).clip(-2, 2)
        X, mean = draw.numbers(B, N), draw.numbers(N)
        spread = abs(draw.numbers(N)) + (draw.scale or 1)
        expect(
            on_raw_data,
            {"W": W, "b": b, "mean": mean, "spread": spread, "X": X},
            softmax((X - mean) / spread @ W.T + b),
            tolerance=1e-5,
        )


@checker
def check_probabilities(probabilities: Function) -> None:
    """Class probabilities for raw features, from a trained module."""

    def on_raw_data(
        W: Array, b: Array, mean: Array, spread: Array, X: Array
    ) -> object:
        with torch.random.fork_rng(devices=[]):  # Keep the reader's seed.
            model = SoftmaxClassifier(inputs=len(mean), classes=len(b))
        model.linear.load_state_dict(
            {"weight": torch.tensor(W), "bias": torch.tensor(b)}
        )
        answer = probabilities(model, Standardizer(mean, spread), X)
        if isinstance(answer, torch.Tensor):
            raise Wrong("It returns a tensor; return a NumPy array.")
        return answer

    try:
        _try_cases(on_raw_data)
    except Wrong as wrong:
        if isinstance(wrong.__cause__, Wrong):  # From on_raw_data itself.
            raise wrong.__cause__ from None
        if "same dtype" in str(wrong):
            raise Wrong(
                "X holds float64 numbers and the weights are float32. "
                "Convert X when you make it a tensor."
            ) from wrong.__cause__
        raise
