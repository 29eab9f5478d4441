import tracemalloc

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_wine, make_blobs, make_circles
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from classifiers.estimators import (
    BACKENDS,
    NetworkClassifier,
    PerceptronClassifier,
)
from classifiers.network import probabilities

pytestmark = pytest.mark.filterwarnings(
    "ignore::sklearn.exceptions.ConvergenceWarning",
    "ignore::sklearn.exceptions.SkipTestWarning",
)
ESTIMATORS = [NetworkClassifier, PerceptronClassifier]
X, LABELS = make_blobs(90, centers=[(-9, 0), (9, 0), (0, 9)], random_state=0)


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_scikit_learns_own_checks(estimator):
    check_estimator(estimator())


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    "names", [[3, 8, 5], [-1, 1, 1], ["b", "c", "a"], [True, False, False]]
)
def test_answers_come_in_the_given_labels(estimator, names):
    y = np.array(names)[LABELS]
    predicted = estimator(random_state=0).fit(X, y).predict(X)
    assert predicted.dtype == y.dtype and (predicted == y).all()


def test_grid_search_finds_that_circles_need_a_hidden_layer():
    X, y = make_circles(120, factor=0.4, noise=0.05, random_state=0)
    model = make_pipeline(StandardScaler(), NetworkClassifier(random_state=0))
    grid = {"networkclassifier__hidden": [(), 16]}
    search = GridSearchCV(model, grid, cv=3).fit(X, y)
    assert search.best_index_ == 1 and search.best_score_ > 0.95


@pytest.mark.parametrize("backend", ["torch", "tensorflow"])
def test_back_ends_agree(backend):
    def probabilities(backend):
        model = NetworkClassifier(
            (8, 8), backend=backend, epochs=5, batch_size=32, random_state=1
        )
        return model.fit(X / 9, LABELS).predict_proba(X / 9)

    expected = probabilities("numpy")
    np.testing.assert_allclose(probabilities(backend), expected, 0, 1e-9)


@pytest.mark.parametrize(
    ("estimator", "method"),
    [(ESTIMATORS[0], "predict_proba"), (ESTIMATORS[1], "decision_function")],
)
def test_float32_is_neither_widened_nor_copied(estimator, method):
    X = np.random.default_rng(0).random((20_000, 200), np.float32)
    tracemalloc.start()
    model = estimator(epochs=1).fit(X, X[:, 0] > 0.5)
    answers = getattr(model, method)(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert answers.dtype == np.float32 and peak < X.nbytes / 4


@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_working_memory_does_not_grow_with_the_rows(method):
    model = NetworkClassifier(epochs=1).fit(X, LABELS)

    def working_memory(copies):
        many = np.tile(X, (copies, 1))
        tracemalloc.start()
        answers = getattr(model, method)(many)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        np.testing.assert_allclose(answers[-90:], getattr(model, method)(X))
        return peak - answers.nbytes

    assert working_memory(3000) < 1.1 * working_memory(30)


def test_the_perceptron_says_when_it_did_not_converge():
    assert PerceptronClassifier(random_state=0).fit(X, LABELS).converged_
    xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    with pytest.warns(ConvergenceWarning, match="did not converge"):
        assert not PerceptronClassifier().fit(*xor).converged_


@pytest.mark.parametrize(
    ("name", "value"),
    [("backend", "jax"), ("learning_rate", 0), ("epochs", 0)],
)
def test_bad_settings_are_named(name, value):
    with pytest.raises(ValueError, match=f"{name} must"):
        NetworkClassifier(**{name: value}).fit(X, LABELS)


WINE, CULTIVARS = load_wine(return_X_y=True)


@pytest.mark.parametrize("estimator", ESTIMATORS)
@pytest.mark.parametrize(
    "X",
    [WINE, np.c_[WINE + 1e5, np.full(178, 1e12)].astype(np.float32)],
    ids=["raw", "float32, far from zero, with a constant"],
)
def test_the_defaults_need_no_scaling(estimator, X):
    scores = cross_val_score(estimator(random_state=0), X, CULTIVARS)
    assert scores.mean() > 0.955


@pytest.mark.parametrize(
    ("dtype", "offset", "error"), [(float, 0, 1e-8), (np.float32, 1e5, 1e-5)]
)
def test_the_kept_weights_take_raw_features(dtype, offset, error):
    X = (WINE + offset).astype(dtype)
    scaler = StandardScaler().fit(X.astype(float))
    # The mean that is subtracted has the precision of the data.
    scaled = ((X - scaler.mean_.astype(dtype)) / scaler.scale_).astype(dtype)

    def both(estimator):
        plain = estimator(epochs=5, standardize=False, random_state=0)
        ours = estimator(epochs=5, random_state=0)
        return ours.fit(X, CULTIVARS), plain.fit(scaled, CULTIVARS)

    ours, plain = both(NetworkClassifier)
    found = probabilities(ours.network_, X)
    np.testing.assert_allclose(found, plain.predict_proba(scaled), 0, error)
    assert ours.predict_proba(X).dtype == dtype
    ours, plain = both(PerceptronClassifier)
    found = X @ ours.coef_.T + ours.intercept_
    expected = plain.decision_function(scaled)
    np.testing.assert_allclose(found, expected, 0, 10 * error)
    assert ours.decision_function(X).dtype == dtype


@pytest.mark.parametrize("backend", BACKENDS)
def test_sample_weights_match_logistic_regression(backend):
    rng = np.random.default_rng(0)
    for rows in (60, 45):  # The second run reuses what TensorFlow compiled.
        X, y = rng.normal(size=(rows, 3)), rng.integers(3, size=rows)
        weights = rng.exponential(size=rows) * (1 + 4 * y)
        model = NetworkClassifier(
            (),
            backend=backend,
            epochs=400,
            learning_rate=0.05,
            weight_decay=0.1,
            standardize=False,
            random_state=0,
        ).fit(X, y, weights)
        peer = LogisticRegression(C=10 / weights.sum(), tol=1e-10)
        expected = peer.fit(X, y, weights).predict_proba(X)
        np.testing.assert_allclose(model.predict_proba(X), expected, 0, 1e-5)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("backend", BACKENDS)
def test_sparse_weighted_minibatches_match_dense_ones(backend, standardize):
    rng = np.random.default_rng(0)
    X = sparse.random_array((330, 2000), density=0.02, random_state=rng)
    y, weights = rng.integers(3, size=330), rng.integers(4, size=330)

    def fitted(X, backend):
        model = NetworkClassifier(
            4,
            backend=backend,
            epochs=2,
            batch_size=32,
            standardize=standardize,
            random_state=0,
        )
        return model.fit(X, y, weights).predict_proba(X)

    expected = fitted(X.toarray(), "numpy")
    np.testing.assert_allclose(fitted(X, backend), expected, 0, 1e-9)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_sparse_matrix_is_never_dense_all_at_once(backend):
    X = sparse.eye_array(6000, format="csr", dtype=np.float32)
    y = np.arange(6000) % 2
    model = NetworkClassifier(4, backend=backend, epochs=1, batch_size=64)
    model.fit(X[:128], y[:128])  # Imports and compiling are not measured.
    tracemalloc.start()
    model.fit(X, y).predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * 6000**2 / 10


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_a_bad_sample_weight_is_named(weight):
    with pytest.raises(ValueError, match="sample weight of row 89"):
        NetworkClassifier().fit(X, LABELS, np.r_[np.ones(89), weight])
