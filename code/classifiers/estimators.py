"""The book's models behind scikit-learn's interface (chapter 16).

They take any labels, answer in them, and work in a `Pipeline` or a
`GridSearchCV`. Data in float32 is neither copied nor widened.
"""

import warnings
from collections.abc import Callable, Sequence
from importlib import import_module
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state, gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from classifiers.arrays import Array, Integers
from classifiers.codings import check_codings
from classifiers.input_checks import check_count, check_positive
from classifiers.network import CHUNK, logits, new_network, probabilities
from classifiers.optimizers import Adam
from classifiers.perceptron import sweep

RandomState = int | np.random.RandomState | None

#: The module that trains a network, for each back end.
BACKENDS = {
    "numpy": "classifiers.training",
    "torch": "classifiers.pytorch.training",
    "tensorflow": "classifiers.tensorflow.training",
}


class _Classifier(ClassifierMixin, BaseEstimator):
    """Input checks, and the mapping back to the user's labels."""

    random_state: RandomState

    def score(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
    ) -> float:
        """The accuracy on X, whose labels y are coded as in `fit`."""
        check_is_fitted(self)
        check_codings(self.classes_, y)
        return super().score(X, y, sample_weight)

    def _start_fit(
        self, X: ArrayLike, y: ArrayLike
    ) -> tuple[Array, Integers, np.random.Generator]:
        floats, y = validate_data(self, X, y, dtype=[np.float64, np.float32])
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(
                f"y holds one class, {classes.tolist()[0]!r}; "
                "training needs at least two"
            )
        self.classes_ = classes
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        return floats, labels, np.random.default_rng(seed)

    def _in_chunks(
        self, answer: Callable[[Array], np.ndarray], X: ArrayLike
    ) -> np.ndarray:
        """`answer(X)`, with working memory that does not grow with X."""
        check_is_fitted(self)
        numbers = validate_data(self, X, reset=False)
        first = answer(numbers[:CHUNK])
        answers = np.empty((len(numbers), *first.shape[1:]), first.dtype)
        for rows in gen_batches(len(numbers), CHUNK):
            answers[rows] = answer(numbers[rows]) if rows.start else first
        return answers


class NetworkClassifier(_Classifier):
    """The network of chapter 7, trained by Adam on shuffled minibatches.

    `hidden` gives each hidden layer's width; ``hidden=()`` is softmax
    regression. `backend` is "numpy", "torch" or "tensorflow": with one
    `random_state` they start from the same weights and see the same batches.
    ``batch_size=None`` is a full batch. `weight_decay` is the strength of an
    L2 penalty. Standardize the features first.

    After `fit`, ``classes_`` holds the labels, ``network_`` the `Network`
    and ``history_`` the loss of each epoch.
    """

    def __init__(
        self,
        hidden: Sequence[int] | int = (64,),
        *,
        activation: str = "relu",
        backend: str = "numpy",
        epochs: int = 100,
        batch_size: int | None = 128,
        learning_rate: float = 0.01,
        weight_decay: float = 1e-4,
        random_state: RandomState = None,
    ) -> None:
        self.hidden = hidden
        self.activation = activation
        self.backend = backend
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train a new network on X (B, N) and its labels y (B,)."""
        train = self._trainer()
        X, labels, rng = self._start_fit(X, y)
        sizes = (X.shape[1], *self._widths(), len(self.classes_))
        network = new_network(sizes, self.activation, seed=rng, dtype=X.dtype)
        self.history_ = train(
            network,
            X,
            labels,
            Adam(self.learning_rate),
            epochs=self.epochs,
            batch_size=self.batch_size,
            weight_decay=self.weight_decay,
            seed=rng,
        )
        self.network_ = network
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Probabilities (B, M), with columns in the order of `classes_`."""
        return self._in_chunks(lambda X: probabilities(self.network_, X), X)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable label for each row of X."""
        return self._in_chunks(
            lambda X: self.classes_[logits(self.network_, X).argmax(1)], X
        )

    def _trainer(self) -> Callable:
        if self.backend not in BACKENDS:
            raise ValueError(
                f"backend must be one of {list(BACKENDS)}, "
                f"not {self.backend!r}"
            )
        check_positive("learning_rate", self.learning_rate)
        return import_module(BACKENDS[self.backend]).train

    def _widths(self) -> Sequence[int]:
        hidden = self.hidden
        return [int(hidden)] if isinstance(hidden, int | Integral) else hidden


class PerceptronClassifier(_Classifier):
    """The perceptron learning rule of chapter 2, on shuffled examples.

    With more than two classes, each gets its own perceptron (one-vs-rest).
    Training stops after an epoch with no mistake, or warns at `epochs`.

    After `fit`, ``coef_`` and ``intercept_`` hold each perceptron's weights
    and bias, and ``converged_`` says whether all stopped making mistakes.
    """

    def __init__(
        self, *, epochs: int = 100, random_state: RandomState = None
    ) -> None:
        self.epochs = epochs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train new perceptrons on X (B, N) and its labels y (B,)."""
        check_count("epochs", self.epochs)
        X, labels, rng = self._start_fit(X, y)
        M = len(self.classes_)
        runs = [
            self._separate(X, np.where(labels == label, 1, -1), rng)
            for label in (range(M) if M > 2 else [1])
        ]
        weights, biases, converged = zip(*runs, strict=True)
        self.coef_ = np.array(weights)
        self.intercept_ = np.array(biases, X.dtype)
        self.converged_ = all(converged)
        if not self.converged_:
            warnings.warn(
                f"the perceptron did not converge in {self.epochs} epochs; "
                "the classes may not be linearly separable",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The weighted sums: (B,) for two classes, and (B, M) for more."""
        return self._in_chunks(self._sums, X)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The label whose perceptron has the largest sum, for each row."""

        def answer(X: Array) -> np.ndarray:
            z = self._sums(X)
            return self.classes_[z.argmax(1) if z.ndim == 2 else 1 * (z > 0)]

        return self._in_chunks(answer, X)

    def _sums(self, X: Array) -> Array:
        z = X @ self.coef_.T + self.intercept_
        return z if len(self.classes_) > 2 else z[:, 0]

    def _separate(
        self, X: Array, signs: Integers, rng: np.random.Generator
    ) -> tuple[Array, float, bool]:
        w, b = np.zeros_like(X[0]), 0.0
        for _ in range(self.epochs):
            converged = True
            order = rng.permutation(len(X))
            for chunk in gen_batches(len(X), CHUNK):
                rows = order[chunk]
                for update in sweep(w, b, X[rows], signs[rows]):
                    w, b, converged = update.w, update.b, False
            if converged:
                break
        return w, b, converged
