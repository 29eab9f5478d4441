"""Checking one answer in this process, and what comes of it."""

import pkgutil
from typing import NamedTuple

from classifiers.exercises.answers import FILE, Namespace, report
from classifiers.exercises.checking import Verdict
from classifiers.marking.catalog import Answer


class Outcome(NamedTuple):
    """An answer's mark, which is None if it could not be marked."""

    mark: int | None
    message: str
    traceback: str = ""
    note: str = ""  # for the teacher, if it is not simply right or wrong


def stopped(reason: str) -> Outcome:
    """The outcome for an answer that never reached a verdict."""
    return Outcome(0, f"Not yet. {reason}", note=reason)


def not_marked(reason: str) -> Outcome:
    """The outcome when the fault may lie with the teacher's computer."""
    return Outcome(None, f"Not marked. {reason}", note=reason)


def check(answer: Answer) -> Outcome:
    """Run the code, and give its function to the exercise's checker."""
    exercise, code = answer.exercise, answer.code
    name = answer.other_name or exercise.name
    checker = pkgutil.resolve_name(exercise.checker)
    special: list[Outcome] = []

    def diagnose(namespace: Namespace) -> Verdict:
        namespace[exercise.checker_name] = lambda function: None
        exec(compile(code, FILE, "exec", dont_inherit=True), namespace)
        if name not in namespace:
            return Verdict(False, f"Not yet. Your code must define {name}.")
        function = namespace[name]
        module = str(getattr(function, "__module__", ""))
        if module.startswith("classifiers."):
            special.append(stopped(f"It is imported from {module}."))
        return checker.diagnose(function)

    def judge(namespace: Namespace) -> Verdict:
        try:
            verdict = diagnose(namespace)
        except ModuleNotFoundError as error:
            verdict = Verdict(False, "", error)
        if isinstance(verdict.error, ModuleNotFoundError):
            missing = verdict.error.name
            reason = f"It imports {missing}, which is not installed."
            special.append(not_marked(reason))
        return verdict

    result = report(code, judge, "Not yet. ")
    if special:
        return special[0]
    traceback = result["traceback"]
    errors = [line for line in traceback.splitlines() if line[:1].strip()]
    note = next((e for e in errors if not e.startswith("Traceback")), "")
    return Outcome(int(result["passed"]), result["message"], traceback, note)
