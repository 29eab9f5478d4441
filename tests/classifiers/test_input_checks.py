import numpy as np
import pytest

from classifiers.input_checks import (
    check_count,
    check_features,
    check_labels,
    check_positive,
)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([1, 2], r"not \(2,\)"),
        (np.empty((0, 2)), "empty"),
        ([[1, 2, 3]], "3 columns"),
        ([[1, 2], [np.nan, 4]], r"X\[1, 0\] is nan"),
        ([[1, -np.inf]], r"X\[0, 1\] is -inf"),
        ([[1, 1e300]], r"1e\+300, not a finite float32"),
    ],
)
def test_bad_features(X, message):
    with pytest.raises(ValueError, match=message):
        check_features(X, columns=2, dtype=np.float32)


def test_floats_are_not_copied():
    for dtype in (np.float32, np.float64):
        X = np.ones((2, 2), dtype)
        assert check_features(X) is X


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([1, 2, 3], "label 3 is not a class number from 0 to 2"),
        ([-1, 1, 1], "label -1 "),
        (["cat", "dog", "cat"], "label 'cat' "),
        ([0, 0.5, 1], "label 0.5 "),
        ([0, np.nan, 1], "label nan "),
        ([0, 1], r"shape \(3,\).*not \(2,\)"),
        ([[0], [1], [2]], r"not \(3, 1\)"),
    ],
)
def test_bad_labels(labels, message):
    with pytest.raises(ValueError, match=message):
        check_labels(labels, rows=3, classes=3)


@pytest.mark.parametrize("labels", [[1.0, 0.0], [True, False]])
def test_whole_labels_become_positions(labels):
    assert list(np.array([7, 8])[check_labels(labels)]) == [8, 7]


@pytest.mark.parametrize("check", [check_positive, check_count])
@pytest.mark.parametrize("value", [0, -1, np.nan, np.inf, "1", None])
def test_bad_settings_are_named(check, value):
    with pytest.raises(ValueError, match=f"size must .* not {value!r}"):
        check("size", value)
