"""Notebooks as students leave them."""

import pytest

from classifiers.marking.notebooks import find_answers
from classifiers.marking.outcomes import check
from handing_in import (
    CHECK,
    HEAD,
    IMPORT,
    OPENING,
    RIGHT,
    STARTER,
    UNTOUCHED,
    UPDATE,
    WRONG,
)

HELPED = OPENING + "    return move(w, x, sign), b + sign\n"
MOVE = "def move(w, x, sign):\n    return w + sign * x\n"
BAD_MOVE = "def move(w, x, sign):\n    return w\n"
SCALED = OPENING + "    return w + RATE[0] * sign * x, b + sign\n"
NEVER = "raise AssertionError('This cell must not run.')\n"
OTHER = RIGHT.replace("update", "mine")
NAMESAKE = "def update(theta):\n    return theta\n"
HINGE = "def hinge_step(theta, x, sign, rate):\n    return update(theta)\n"

EMPTY = {
    "untouched": [STARTER],
    "commented": [STARTER.replace("...", "# later\n    pass")],
    "a variable of that name": ["for update in []: pass", STARTER],
    "the starter deleted": ["update = f()", "## Exercises", IMPORT + CHECK],
    "the chapter's own function": [NAMESAKE, "## Exercises", IMPORT],
    "another exercise's helper": [STARTER, NAMESAKE + HINGE],
}
ONE = {
    "in place": [IMPORT + RIGHT + CHECK],
    "in a cell below": [STARTER, RIGHT],
    "in a cell above": [RIGHT, STARTER],
    "alone": [RIGHT],
    "below the dots": [RIGHT.replace(":\n", ":\n    ...\n", 1)],
    "corrected": [WRONG + CHECK, RIGHT],
    "under another name": [STARTER, OTHER + "check_update(mine)"],
    "wrapped": [RIGHT + "check_update(lambda *given: update(*given))"],
    "by assignment": [STARTER, OTHER + "update = mine"],
    "as a lambda": [IMPORT, OTHER, "update = lambda *given: mine(*given)"],
    "other parameters": [IMPORT, RIGHT.replace("sign", "s")],
    "the name used again": [RIGHT + CHECK + "update = update(1, 1, 1, 1)"],
    "a namesake later": [RIGHT + CHECK, NAMESAKE + HINGE],
    "a helper above": [MOVE, NEVER, HELPED],
    "a helper below": [HELPED + CHECK, NEVER, MOVE],
    "a helper corrected": [BAD_MOVE, HELPED + CHECK, MOVE, CHECK],
    "a helper's name used again": [MOVE + HELPED + CHECK, BAD_MOVE],
    "a helper in the chapter": [MOVE, "## Exercises", HELPED],
    "a constant filled in": [
        "RATE = []",
        "for i in [1]: RATE.append(i)",
        SCALED,
    ],
    "a constant in the chapter": [
        "import numpy as np\nRATE = np.ones(1)",
        "## Exercises",
        SCALED,
    ],
    "an import below": ["RATE = np.ones(1)", SCALED, "import numpy as np"],
    "a star import": ["from numpy import *", "RATE = ones(1)", SCALED],
    "an unused import": ["import no_such, math", "RATE = [math.e**0]", SCALED],
    "a decorator": ["def same(f): return f", "@same\n" + RIGHT],
    "a class": [
        "class Mover:\n    def __call__(_, w, x, s): return w + s * x",
        "move = Mover()",
        HELPED,
    ],
    "magics": [
        "%%time\n!pip install it's\n%matplotlib inline\nfiles = !ls\nnp.dot?\n"
        "pip install numpy\n%time RATE = [(3\n% 2)]\n" + SCALED
    ],
    "another language": [RIGHT, "%%writefile old.py\n" + WRONG],
    "a syntax error elsewhere": ["def broken(:", RIGHT, "\0", "(" * 999],
    "a later cell that never ran": [RIGHT, HEAD + "    return ("],
    "trials beside it": [RIGHT + "input()\nexit()\nwhile True: pass"],
    "indented, from Windows": [" " + RIGHT.replace("\n ", "\r\n  ")],
}
ZERO = {
    "wrong": ([WRONG + CHECK], "Not yet"),
    "spoiled": ([RIGHT + CHECK, WRONG], "Not yet"),
    "the checker redefined": (
        ["def check_update(f): print('Correct.')", WRONG + CHECK],
        "Not yet",
    ),
    "a syntax error": ([UNTOUCHED, HEAD + "    return ("], "SyntaxError"),
    "a broken helper": ([MOVE + "(", HELPED], "SyntaxError"),
    "no helper": ([HELPED], "NameError"),
    "the package's function": (
        ["from classifiers.perceptron import predict as update\n" + CHECK],
        "imported from classifiers.perceptron",
    ),
}


def answer(sources):
    cells = [("markdown" if s[:3] == "## " else "code", s) for s in sources]
    return find_answers(cells)[UPDATE.label]


@pytest.mark.parametrize("case", EMPTY)
def test_not_attempted(case):
    assert answer(EMPTY[case]) is None


@pytest.mark.parametrize("case", ONE)
def test_right(case):
    outcome = check(answer(ONE[case]))
    assert outcome.mark == 1, outcome


@pytest.mark.parametrize("case", ZERO)
def test_wrong(case):
    sources, reason = ZERO[case]
    outcome = check(answer(sources))
    assert outcome.mark == 0 and reason in outcome.message


def test_the_chapters_training_is_left_out_even_if_the_answer_uses_it():
    found = answer(
        [
            "from classifiers.perceptron import train\nRATE = train(X, signs)",
            "## Exercises",
            SCALED,
        ]
    )
    assert "train" not in found.code and "RATE" in found.remark


def test_a_function_of_another_chapter_is_no_answer():
    assert find_answers([("code", "def step(model):\n    return 1")]) == {}
