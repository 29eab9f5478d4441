"""Trying a reader's function, and saying what is wrong with it."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from classifiers.exercises.showing import given, shorten, show

Function = Callable[..., Any]


class Wrong(Exception):
    """Raised inside a checker, with the diagnosis as its message."""


class Verdict(NamedTuple):
    """A checker's finding, with the error if the reader's code raised one."""

    passed: bool
    message: str
    error: BaseException | None = None


class Checker:
    """Call it on a function to print whether that solves the exercise."""

    def __init__(self, trial: Callable[[Function], None]) -> None:
        self.trial = trial
        self.__doc__ = trial.__doc__

    def diagnose(self, function: Function) -> Verdict:
        """The verdict, returned instead of printed."""
        try:
            self.trial(function)
        except Wrong as wrong:
            return Verdict(False, f"Not yet. {wrong}", wrong.__cause__)
        return Verdict(True, "Correct.")

    def __call__(self, function: Function) -> None:
        print(self.diagnose(function).message)


def checker(trial: Callable[[Function], None]) -> Checker:
    """Make a checker from a function that raises `Wrong` at a fault."""
    return Checker(trial)


def attempt(function: Function, /, **arguments: Any) -> Any:
    """The function's answer for copies of the arguments, passed in order."""
    try:
        with np.errstate(all="ignore"):  # Overflow shows in the answer.
            answer = function(*deepcopy(list(arguments.values())))
    except Exception as error:
        raise Wrong(
            f"Given {given(arguments)}, your function raised "
            f"{type(error).__name__}: {shorten(str(error))}"
        ) from error
    if answer is None or answer is Ellipsis:
        raise Wrong(
            f"Given {given(arguments)}, your function does not return "
            "anything."
        )
    return answer


def expect(
    function: Function,
    arguments: Mapping[str, Any],
    right: Any,
    mistakes: Mapping[str, Any] | None = None,
    *,
    otherwise: str = "",
    tolerance: float = 1e-7,
) -> None:
    """Raise `Wrong` unless the function gives the `right` answer.

    An answer is a number, an array, or a tuple of them. `mistakes` maps a
    diagnosis to the answer that gives that mistake away. `otherwise` is the
    diagnosis for any other wrong answer, so it must be true of them all.
    """
    answer = attempt(function, **arguments)
    if same(answer, right, tolerance):
        return
    known = (
        diagnosis
        for diagnosis, wrong in (mistakes or {}).items()
        if same(answer, wrong, tolerance)
    )
    diagnosis = next(known, "") or _misshapen(answer, right) or otherwise
    evidence = (
        f"Given {given(arguments)}, it returned {show(answer)}; "
        f"the answer is {show(right)}."
    )
    raise Wrong(f"{diagnosis}\n{evidence}".strip())


def same(answer: Any, right: Any, tolerance: float = 1e-7) -> bool:
    """Whether two answers have the same shapes and nearly the same values."""
    if _misshapen(answer, right):
        return False
    if isinstance(right, tuple):
        pairs = zip(answer, right, strict=True)
        return all(same(a, r, tolerance) for a, r in pairs)
    answer, right = np.asarray(answer, float), np.asarray(right, float)
    return np.allclose(answer, right, tolerance, tolerance, equal_nan=True)


def as_numbers(answer: Any) -> np.ndarray | None:
    """The answer as an array of floats, or None if it is not numbers."""
    try:
        array = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError):  # such as a ragged list
        return None
    # Converting alone would take the text "3" for a number.
    if array.dtype.kind in "biuf" or (
        array.dtype == object and all(isinstance(x, Real) for x in array.flat)
    ):
        return array.astype(float)
    return None


def _misshapen(answer: Any, right: Any) -> str:
    """How the answer's form differs from the right one's, if it does."""
    if isinstance(right, tuple):
        # An array can stand for a tuple whose parts all have one shape.
        is_even = len({np.shape(part) for part in right}) == 1
        is_array = isinstance(answer, np.ndarray) and answer.ndim > 0
        has_parts = isinstance(answer, tuple | list) or (is_array and is_even)
        if not has_parts or len(answer) != len(right):
            return f"It should return {len(right)} values."
        return next(filter(None, map(_misshapen, answer, right)), "")
    numbers = as_numbers(answer)
    if numbers is None:
        return f"It returns a {type(answer).__name__} where numbers belong."
    if numbers.shape != np.shape(right):
        wanted = np.shape(right) or "(), a single number,"
        return (
            f"It returns shape {numbers.shape} where shape {wanted} belongs."
        )
    return ""
