"""What the page draws: plain numbers, lists and flat arrays."""

from typing import Any

import numpy as np

from classifiers.metrics import confusion_matrix
from classifiers.playground.run import Run


def scene(run: Run) -> dict[str, Any]:
    """The parts of the picture that stay the same throughout a run."""
    model = run.model
    return {
        "grid": model.grid,
        "pace": model.pace._asdict(),
        "axis": model.axis(),
        "alwaysMarks": model.always_marks,
        "view": run.problem.view.tolist(),
        "bayes": run.problem.bayes,
        "classes": run.settings.classes,
        "points": {
            name: np.column_stack([X, labels]).tolist()
            for name, (X, labels) in run.problem.sets.items()
        },
    }


def frame(run: Run) -> dict[str, Any]:
    """The data that the page needs to draw the current state of the run."""
    model = run.model
    scores, wrong, confusion = {}, {}, None
    scored = {} if run.state == "empty" else run.inputs
    for name, (_, labels) in scored.items():
        Z = model.outputs(name)
        predicted = Z.argmax(axis=1)
        scores[name] = model.score(Z, labels)
        wrong[name] = (predicted != labels).astype(np.uint8)
        # The test set comes last, so it has the last word here.
        confusion = confusion_matrix(predicted, labels, Z.shape[1]).tolist()
    remark = model.remark(run.step, scores)
    if run.state == "longest":
        remark = f"The playground ends every run at step {run.step:,}."
    return {
        "step": run.step,
        "state": run.state,
        "scores": scores,
        "wrong": wrong,
        "confusion": confusion,
        "rows": run.rows.tolist(),
        "remark": remark,
        "unstable": run.unstable,
        "facts": model.facts(),
        **model.picture(),
    }
