"""Running the text of a reader's answer, as the site's editors do."""

import ast
import linecache
import pkgutil
import sys
import traceback
from collections.abc import Callable
from typing import Any

from classifiers.exercises.checking import Verdict

Namespace = dict[str, Any]

FILE = "your answer"
MOST_TRACEBACK = 4000  # characters
NO_LIBRARY = (
    "There is no module {name} here: your browser runs only NumPy and the "
    "book's NumPy code. For PyTorch, TensorFlow, scikit-learn or Matplotlib, "
    "use the chapter's notebook."
)


def check_answer(code: str, checker: str, name: str) -> dict[str, Any]:
    """Run the code, and check the function that it calls `name`.

    `checker` is a dotted path. The result holds "passed", a "message", and a
    "traceback" that is empty unless the reader's code raised an error.
    """
    check = pkgutil.resolve_name(checker)

    def judge(namespace: Namespace) -> Verdict:
        # An answer pasted from a notebook ends by calling the checker itself.
        namespace[checker.rpartition(".")[2]] = lambda function: None
        exec(compile(code, FILE, "exec"), namespace)
        if name not in namespace:
            return Verdict(False, f"Not yet. Your code must define {name}.")
        return check.diagnose(namespace[name])

    return report(code, judge, "Not yet. ")


def run_cell(code: str) -> dict[str, Any]:
    """Run code that has no checker, and print its last value as a notebook
    would. Here "passed" means only that it reached its end."""

    def run(namespace: Namespace) -> Verdict:
        body = ast.parse(code, FILE).body
        last = [body.pop()] if body and isinstance(body[-1], ast.Expr) else []
        exec(compile(ast.Module(body, []), FILE, "exec"), namespace)
        exec(compile(ast.Interactive(last), FILE, "single"), namespace)
        return Verdict(True, "It ran to the end.")

    return report(code, run)


def report(
    code: str, action: Callable[[Namespace], Verdict], prefix: str = ""
) -> dict[str, Any]:
    """The outcome of an action that runs the reader's code."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(True), FILE)
    try:
        passed, message, error = action({"__name__": "__main__"})
    except BaseException as raised:  # exit() is one more mistake to report.
        message = f"{prefix}Python stopped on {type(raised).__name__}."
        passed, error = False, raised
    if isinstance(error, ModuleNotFoundError):
        message = prefix + NO_LIBRARY.format(name=error.name)
    sys.stdout.flush()
    lines = own_lines(error) if error else ""
    return {"passed": passed, "message": message, "traceback": lines}


def own_lines(error: BaseException) -> str:
    """The error's traceback, through the reader's lines alone."""
    trace = traceback.TracebackException.from_exception(error)
    trace.stack[:] = [line for line in trace.stack if line.filename == FILE]
    return "".join(trace.format(chain=False))[:MOST_TRACEBACK]
