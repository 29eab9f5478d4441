import numpy as np
import pandas as pd
import pytest
from sklearn.preprocessing import StandardScaler

from classifiers.scaling import Standardizer


def test_new_data_gets_the_training_statistics():
    rng = np.random.default_rng(0)
    X, new = rng.normal(5, 3, (30, 3)), rng.normal(-2, 1, (5, 3))
    X[:, 1] = 0.1  # Rounding makes its standard deviation not quite zero.
    expected = StandardScaler().fit(X).transform(new)
    np.testing.assert_allclose(Standardizer.fit(X)(new), expected)


def test_float32_stays_float32_and_accurate():
    X = np.random.default_rng(0).normal(1000, 1, (200_000, 2))
    X = X.astype(np.float32)
    scaled = Standardizer.fit(X)(X)
    assert scaled.dtype == np.float32
    np.testing.assert_allclose(scaled.mean(0, dtype=float), 0, atol=1e-3)


FRAME = pd.DataFrame({"age": [20, 30, 55], "pay": [1e3, 4e3, 2e3]})


@pytest.mark.parametrize("columns", [["pay", "age"], ["age", "tax"], ["age"]])
def test_other_columns_are_refused_by_name(columns):
    with pytest.raises(ValueError, match=r"had \['age', 'pay'\]") as error:
        Standardizer.fit(FRAME)(FRAME.assign(tax=1)[columns])
    assert str(columns) in str(error.value)


def test_numbered_columns_out_of_order_are_refused():
    frame = pd.DataFrame(FRAME.to_numpy())
    with pytest.raises(ValueError, match=r"\[1, 0\]"):
        Standardizer.fit(frame)(frame[[1, 0]])


def test_columns_without_names_go_by_position():
    expected = StandardScaler().fit_transform(FRAME)
    tables = [FRAME, FRAME.to_numpy(), pd.DataFrame(FRAME.to_numpy())]
    for fitted in map(Standardizer.fit, tables):
        for scale in (fitted, Standardizer(fitted.mean, fitted.spread)):
            for table in tables:
                np.testing.assert_allclose(scale(table), expected)
