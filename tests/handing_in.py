"""Files as students hand them in, for the tests of marking."""

import json

from classifiers.marking.catalog import EXERCISES

BY_NAME = {exercise.name: exercise for exercise in EXERCISES}
UPDATE = BY_NAME["update"]
HEAD = "def update(w, b, x, sign):\n"
#: Up to the update itself.
OPENING = HEAD + "    if sign * (w @ x + b) > 0:\n        return w, b\n"
RIGHT = OPENING + "    return w + sign * x, b + sign\n"
WRONG = OPENING + "    return w + x, b + 1\n"
UNTOUCHED = HEAD + '    """Return the new weights and bias."""\n    ...\n'
IMPORT = "from classifiers.exercises.perceptron import check_update\n"
CHECK = "check_update(update)\n"
STARTER = IMPORT + UNTOUCHED + CHECK


def notebook(*sources):
    """A notebook's text. A cell that starts with "## " is Markdown."""
    cells = [
        {
            "cell_type": "markdown" if source.startswith("## ") else "code",
            "source": source.splitlines(True),
        }
        for source in sources
    ]
    return json.dumps({"cells": cells})


def downloaded(entries, version=1):
    """The text of a file from "Download my answers"."""
    kind = "drawing-the-line answers"
    return json.dumps({"format": kind, "version": version, "answers": entries})
