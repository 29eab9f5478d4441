"""The book's models behind scikit-learn's interface (chapter 16).

They accept labels of any type, such as strings, and predict those same labels.
They work in a `Pipeline` or a `GridSearchCV`. Data in float32 is neither
copied nor converted to float64. They train on standardized features, but the
weights that they keep apply to the raw ones.
"""

import warnings
from collections.abc import Callable, Sequence
from importlib import import_module
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state, gen_batches, get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from classifiers.arrays import Array, Integers
from classifiers.codings import check_codings
from classifiers.input_checks import check_count, check_positive
from classifiers.input_scaling import fit_scale, fold_layer, fold_network
from classifiers.lazy_rows import LazyRows, Rows
from classifiers.network import CHUNK, logits, new_network, probabilities
from classifiers.optimizers import Adam
from classifiers.perceptron import sweep
from classifiers.sample_weights import check_sample_weights
from classifiers.scaling import Standardizer

RandomState = int | np.random.RandomState | None

#: The module that trains a network, for each back end.
BACKENDS = {
    "numpy": "classifiers.training",
    "torch": "classifiers.pytorch.training",
    "tensorflow": "classifiers.tensorflow.training",
}


class _Classifier(ClassifierMixin, BaseEstimator):
    """Input checks, and the mapping back to the user's labels."""

    standardize: bool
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
    ) -> tuple[Any, Integers, np.random.Generator]:
        floats, y = self._validate(X, y, dtype=[np.float64, np.float32])
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise ValueError(
                f"y holds one class, {classes.tolist()[0]!r}; "
                "training needs at least two"
            )
        self.classes_, self._dtype = classes, floats.dtype
        seed = check_random_state(self.random_state).randint(2**31 - 1)
        return floats, labels, np.random.default_rng(seed)

    def _validate(self, *data: ArrayLike, **options: object) -> Any:
        sparse = get_tags(self).input_tags.sparse and "csr"
        return validate_data(self, *data, accept_sparse=sparse, **options)

    def _scaled(
        self, X: Any, weights: Array | None = None
    ) -> tuple[Rows, Standardizer | None]:
        """The rows to train on, and the scaling that they have had."""
        if not self.standardize:
            return X if isinstance(X, np.ndarray) else LazyRows(X), None
        scale = fit_scale(LazyRows(X), weights)
        return LazyRows(X, scale), scale

    def _in_chunks(
        self, answer: Callable[[Array], np.ndarray], X: ArrayLike
    ) -> np.ndarray:
        """`answer(X)`, with working memory that does not grow with X."""
        check_is_fitted(self)
        numbers = LazyRows(self._validate(X, reset=False))
        for rows, chunk in numbers.chunks(entries=2**20):
            part = answer(chunk)
            if rows.start == 0:
                answers = np.empty((len(numbers), *part.shape[1:]), part.dtype)
            answers[rows] = part
        return answers


class NetworkClassifier(_Classifier):
    """The network of chapter 7, trained by Adam on shuffled minibatches.

    `hidden` gives each hidden layer's width; ``hidden=()`` is softmax
    regression. `backend` is "numpy", "torch" or "tensorflow": with one
    `random_state` they start from the same weights and see the same batches.
    ``batch_size=None`` is a full batch. `weight_decay` is the strength of an
    L2 penalty. With `standardize`, training sees standardized features. X may
    be sparse: one batch at a time is made dense.

    After `fit`, ``classes_`` holds the labels, ``network_`` the `Network`,
    which takes raw features, and ``history_`` the loss of each epoch.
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
        standardize: bool = True,
        random_state: RandomState = None,
    ) -> None:
        self.hidden = hidden
        self.activation = activation
        self.backend = backend
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.standardize = standardize
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Train a new network on X (B, N) and its labels y (B,)."""
        train = self._trainer()
        data, labels, rng = self._start_fit(X, y)
        weights = self._weights(sample_weight, labels)
        rows, scale = self._scaled(data, weights)
        sizes = (rows.shape[1], *self._widths(), len(self.classes_))
        network = new_network(
            sizes, self.activation, seed=rng, dtype=rows.dtype
        )
        self.history_ = train(
            network,
            rows,
            labels,
            Adam(self.learning_rate),
            epochs=self.epochs,
            batch_size=self.batch_size,
            weight_decay=self.weight_decay,
            sample_weights=weights,
            seed=rng,
        )
        self.network_ = fold_network(network, scale)
        return self

    def predict_proba(self, X: ArrayLike) -> Array:
        """Probabilities (B, M), with columns in the order of `classes_`."""
        return self._in_chunks(
            lambda X: probabilities(self.network_, X).astype(self._dtype), X
        )

    def predict(self, X: ArrayLike) -> np.ndarray:
        """The most probable label for each row of X."""
        return self._in_chunks(
            lambda X: self.classes_[logits(self.network_, X).argmax(1)], X
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _weights(
        self, sample_weight: ArrayLike | None, labels: Integers
    ) -> Array | None:
        if sample_weight is None:
            return None
        return check_sample_weights(sample_weight, labels, self._dtype)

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
    With `standardize`, training sees standardized features.

    After `fit`, ``coef_`` and ``intercept_`` hold each perceptron's weights
    and bias for the raw features, and ``converged_`` says whether all stopped
    making mistakes.
    """

    def __init__(
        self,
        *,
        epochs: int = 100,
        standardize: bool = True,
        random_state: RandomState = None,
    ) -> None:
        self.epochs = epochs
        self.standardize = standardize
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train new perceptrons on X (B, N) and its labels y (B,)."""
        check_count("epochs", self.epochs)
        data, labels, rng = self._start_fit(X, y)
        rows, scale = self._scaled(data)
        M = len(self.classes_)
        runs = [
            self._separate(rows, np.where(labels == label, 1, -1), rng)
            for label in (range(M) if M > 2 else [1])
        ]
        weights, biases, converged = zip(*runs, strict=True)
        self.coef_, self.intercept_ = fold_layer(
            np.array(weights), np.array(biases, rows.dtype), scale
        )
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
        z = z.astype(np.result_type(X, self._dtype), copy=False)
        return z if len(self.classes_) > 2 else z[:, 0]

    def _separate(
        self, X: Rows, signs: Integers, rng: np.random.Generator
    ) -> tuple[Array, float, bool]:
        w, b = np.zeros(X.shape[1], X.dtype), 0.0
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
