import numpy as np
import pytest

from classifiers.activations import sigmoid
from classifiers.library_models import logistic_regression


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("C", [0.1, 10])
def test_the_penalty_is_one_over_c(C):
    rng = np.random.default_rng(0)
    X, labels = rng.normal(size=(50, 3)), rng.integers(2, size=50)
    model = logistic_regression(C, tol=1e-10).fit(X, labels)
    w = model.coef_[0]
    gradient = X.T @ (sigmoid(X @ w + model.intercept_) - labels)
    np.testing.assert_allclose(-gradient, w / C, atol=1e-5)
