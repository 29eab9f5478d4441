"""A check that predictions and labels name the classes in the same way."""

import numpy as np
from numpy.typing import ArrayLike

SIGNS, BINARY = "signs (-1 and +1)", "class numbers (0 and 1)"
NUMBERS, WORDS, BYTES = "numbers", "words", "bytes"


def check_codings(predicted: ArrayLike, labels: ArrayLike) -> None:
    """Refuse two codings in which one class has two different names.

    A class that is merely missing from one of the arrays is no fault.
    """
    arrays = np.ravel(predicted), np.ravel(labels)
    first, second = map(_coding, arrays)
    if {first, second} == {SIGNS, BINARY}:
        fix = "2 * labels - 1 gives signs, and signs > 0 gives 0 and 1"
    elif {first, second} == {WORDS, BYTES}:
        fix = "array.astype(str) turns bytes into words"
    elif first != second and {first, second} & {WORDS, BYTES}:
        fix = "np.array(names)[numbers] turns class numbers into words"
    else:
        return
    raise ValueError(
        f"the predictions are {first}, but the labels are {second}; {fix}"
    )


def _coding(labels: np.ndarray) -> str:
    """How these labels are written. Ones alone fit any coding by numbers."""
    if labels.dtype.kind not in "biuf":  # pandas keeps words as objects.
        for kind, coding in [(str, WORDS), (bytes, BYTES)]:
            if any(isinstance(label, kind) for label in labels):
                return coding
    others = labels[labels != 1]
    for value, coding in [(0, BINARY), (-1, SIGNS)]:
        if len(others) > 0 and (others == value).all():
            return coding
    return NUMBERS
