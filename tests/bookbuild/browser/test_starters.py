import pytest

from bookbuild.browser.starters import needs_only_numpy, split_starter

FUNCTION = "def f(x):\n    ...  # yours\n"


@pytest.mark.parametrize(
    "imports, kept",
    [
        ("from a.b import check\n\n\n", ""),
        ("import c\n\nfrom a.b import check\n\n\n", "import c\n\n\n"),
        ("from a.b import check\nimport c\n\n\n", "import c\n\n\n"),
        ("from a.b import (\n    check,\n    d,\n)\n", "from a.b import d\n"),
    ],
)
def test_the_checker_is_taken_out(imports, kept):
    starter = split_starter(f"{imports}{FUNCTION}\n\ncheck(f)")
    assert starter == (kept + FUNCTION, "a.b.check", "f")


@pytest.mark.parametrize(
    "ending, complaint",
    [("check(f, 2)", "must end with"), ("check(f)", "does not import check")],
)
def test_a_starter_without_its_checker_is_refused(ending, complaint):
    with pytest.raises(ValueError, match=complaint):
        split_starter(FUNCTION + ending)


@pytest.mark.parametrize(
    "source, expected",
    [
        ("import math, numpy.linalg", True),
        ("from classifiers.training import train", True),
        ("import torch", False),
        ("from classifiers import penguins", True),
        ("from classifiers import estimators", False),
        ("from classifiers.plots.style import INK", False),
    ],
)
def test_imports_are_followed_through_the_package(source, expected):
    assert needs_only_numpy(source) == expected
