"""The checker for chapter 4's PyTorch exercise."""

import numpy as np
import torch

from classifiers.activations import softmax
from classifiers.exercises.checking import Function, Wrong, checker, expect
from classifiers.pytorch.softmax_regression import SoftmaxClassifier
from classifiers.scaling import Standardizer


@checker
def check_probabilities(probabilities: Function) -> None:
    """Class probabilities for raw features, from a trained module."""
    W = np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, -1.0]])
    b = np.array([0.0, 0.0, 2.0])
    with torch.random.fork_rng(devices=[]):  # Leave the reader's seed alone.
        model = SoftmaxClassifier(2, 3)
    model.linear.load_state_dict(
        {"weight": torch.tensor(W), "bias": torch.tensor(b)}
    )
    scale = Standardizer(np.array([5.0, 1.0]), np.array([2.0, 4.0]))

    def on_raw_data(X: np.ndarray) -> object:
        answer = probabilities(model, scale, X)
        if isinstance(answer, torch.Tensor):
            raise Wrong("It returns a tensor; return a NumPy array.")
        return answer

    X = np.array([[9.0, 5.0], [3.0, 1.0], [5.0, -3.0], [6.0, 7.0]])
    Z = scale(X) @ W.T + b
    try:
        expect(
            on_raw_data,
            {"X": X},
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
        expect(on_raw_data, {"X": X[:1]}, softmax(Z[:1]), tolerance=1e-5)
    except Wrong as wrong:
        if isinstance(wrong.__cause__, Wrong):  # From on_raw_data itself.
            raise wrong.__cause__ from None
        if "same dtype" in str(wrong):
            raise Wrong(
                "X holds float64 numbers and the weights are float32. "
                "Convert X when you make it a tensor."
            ) from wrong.__cause__
        raise
