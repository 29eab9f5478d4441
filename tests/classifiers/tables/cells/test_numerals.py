from math import nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.tables.cells.numerals import read_numeral


@pytest.mark.parametrize(
    ("text", "point", "comma", "unit"),
    [
        ("12", 12, 12, ""),
        ("-.5", -0.5, nan, ""),
        ("1.234", 1.234, 1234, ""),
        ("0.234", 0.234, nan, ""),
        ("1234,567", nan, 1234.567, ""),
        ("1,234.5", 1234.5, nan, ""),
        ("1.234.567", nan, 1234567, ""),
        ("12,34,567", 1234567, nan, ""),
        ("1’234.5", 1234.5, nan, ""),
        ("−1,5E-3", nan, -0.0015, ""),
        ("1e3", 1000, 1000, ""),
        ("１２", 12, 12, ""),
        ("($1,200.50)", -1200.5, nan, "$"),
        ("$(80.46)", -80.46, nan, "$"),
        ("12,5 %", nan, 12.5, "%"),
        ("3 km/h", 3, 3, "km/h"),
        ("8k", 8000, 8000, ""),
        ("$1.5K", 1500, nan, "$"),
        ("8kg", 8, 8, "kg"),
        ("300 K", 300, 300, "k"),
        ("5 mW", 5, 5, "mw"),
        ("5 MW", 5, 5, "MW"),
        ("40 m²", 40, 40, "m²"),
    ],
)
def test_numbers(text, point, comma, unit):
    np.testing.assert_equal(tuple(read_numeral(text)), (point, comma, unit))


@pytest.mark.parametrize(
    "text",
    [
        *("", ".", "-", "1.2.3", "1_000", "inf", "1e999", "1-2", "1 2", "A1"),
        *("10³", "10⁻³", "2×10³", "1½", "10³ kg"),
    ],
)
def test_not_numbers(text):
    assert not read_numeral(text).is_number


@settings(derandomize=True)
@given(st.floats(-1e15, 1e15), st.sampled_from(["", ",.2f", ".3f", "e"]))
def test_what_python_writes_is_read_back_with_either_mark(number, form):
    text = format(number, form)
    value = float(text.replace(",", ""))
    assert read_numeral(text).point == value
    assert read_numeral(text.translate({44: 46, 46: 44})).comma == value
