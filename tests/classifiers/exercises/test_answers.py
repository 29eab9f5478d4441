import pytest

from classifiers.exercises.answers import check_answer, run_cell

RIGHT = """\
def update(w, b, x, sign):
    wrong = sign * (w @ x + b) <= 0
    return w + wrong * sign * x, b + wrong * sign
"""


def check(code):
    checker = "classifiers.exercises.perceptron.check_update"
    return check_answer(code, checker, "update")


@pytest.mark.parametrize("ending", ["", "check_update(update)"])
def test_a_right_answer_passes_and_prints_nothing(ending, capsys):
    expected = {"passed": True, "message": "Correct.", "traceback": ""}
    assert check(RIGHT + ending) == expected
    assert capsys.readouterr().out == ""


def test_one_answer_leaves_nothing_behind_for_the_next():
    check(RIGHT)
    assert check("x = 1")["message"].endswith("must define update.")


@pytest.mark.parametrize(
    "code, line, error",
    [
        ("def update(:\n", "def update(:", "SyntaxError"),
        ("x = 1\nraise SystemExit", "raise SystemExit", "SystemExit"),
        ("def update(*_):\n    raise SystemExit", "line 2", "SystemExit"),
        # Not *args: Python 3.13.0 would miss its recursion limit.
        (
            "def update(w, b, x, s):\n    return update(w, b, x, s)",
            "line 2",
            "RecursionError",
        ),
        (
            "import numpy as np\ndef update(w, *_):\n    np.stack([w, 1])",
            "np.stack([w, 1])",
            "ValueError",
        ),
    ],
)
def test_a_traceback_holds_only_the_readers_lines(code, line, error):
    result = check(code)
    assert not result["passed"]
    assert error in result["message"]
    assert line in result["traceback"]
    assert error in result["traceback"]
    assert ".py" not in result["traceback"]


@pytest.mark.parametrize(
    "code", ["import no_torch", "def update(*_):\n    import no_torch"]
)
def test_a_missing_library_points_to_the_notebook(code):
    for result in check(code), run_cell(f"{code}\nupdate()"):
        assert not result["passed"]
        assert "no module no_torch" in result["message"]
        assert "the chapter's notebook" in result["message"]


def test_a_cell_prints_its_last_value_alone(capsys):
    assert run_cell("1 + 1\nprint('a')\n'b' * 2")["passed"]
    assert run_cell("x = 1")["passed"] and run_cell("")["passed"]
    assert capsys.readouterr().out == "a\n'bb'\n"
    assert "line 2" in run_cell("x = 0\n1 / x")["traceback"]
