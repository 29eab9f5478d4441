import pytest

from bookbuild.support.imports import libraries


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import math, numpy.linalg", {"numpy"}),
        ("!ls\n%time x = 1\nimport torch", {"torch"}),
        ("def f():\n    import keras", {"keras"}),
        ("'''\nimport torch\n'''", set()),
        ("from classifiers.training import train", {"numpy"}),
        ("from classifiers import estimators", {"numpy", "sklearn"}),
    ],
)
def test_libraries_are_found_through_the_package(source, expected):
    assert libraries(source) == expected
