"""All the steps of `classifiers fit`, for the command and for Python."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from classifiers.tables.cells.limits import LIMITS
from classifiers.tables.evaluation import (
    Evaluation,
    Map,
    cross_validate,
    evaluate,
    lowest_loss,
)
from classifiers.tables.examples import Examples, find_examples
from classifiers.tables.folding.choice import choose_plan
from classifiers.tables.folding.plans import at_random
from classifiers.tables.importance import importance
from classifiers.tables.messages import TableError
from classifiers.tables.models import COMMON_INPUTS
from classifiers.tables.options import Options
from classifiers.tables.reading import table_from_frame
from classifiers.tables.summary import Summary, summarize
from classifiers.tables.trained import TrainedModel, train_model
from classifiers.tables.workers import Workers

#: With fewer rows times inputs, the work ends before a worker is ready.
FEWEST_TO_SHARE = 20_000
#: Each process needs memory, and more would have too few rounds to share.
MOST_PROCESSES = 8

# The matrices are small, so more threads would only wait for each other.
one_thread = threadpool_limits.wrap(limits=1)


@one_thread
def fit_frame(
    frame: pd.DataFrame,
    target: str | int,
    *,
    drop: Sequence[str | int] | str = (),
    keep: Sequence[str | int] | str = (),
    group: str | int | None = None,
    time: str | int | None = None,
    random_folds: bool = False,
    seed: int = 0,
    options: Options | None = None,
    jobs: int | None = None,
) -> tuple[TrainedModel, Summary]:
    """``classifiers fit`` on a `DataFrame`, with the same options.

    Returns the chosen model, trained on every row, and what ``--json`` prints.
    """
    table = table_from_frame(frame, options)
    # As text, 3 is the column named 3 if there is one, and else the third.
    examples = find_examples(
        table,
        str(target),
        [*map(str, np.atleast_1d(drop))],
        [*map(str, np.atleast_1d(keep))],
        group=None if group is None else str(group),
        time=None if time is None else str(time),
    )
    with Workers() as workers:
        workers.resize(count_processes(examples, jobs))
        result, summary = assess(examples, seed, random_folds, run=workers.map)
    return train_model(examples, result.chosen, seed), summary


def count_processes(examples: Examples, jobs: int | None = None) -> int:
    """How many rounds to run at once: at most `jobs`, or one for each core."""
    if jobs is not None and jobs < 1:
        raise TableError(f"jobs must be at least 1, not {jobs}")
    inputs = len(examples.X) * sum(
        COMMON_INPUTS if rule.kind == "text" else 1 + len(rule.categories)
        for rule in examples.schema.rules.values()
    )
    if inputs < FEWEST_TO_SHARE:
        return 1
    # Together they hold no more inputs than the largest table does alone.
    room = max(1, LIMITS["numbers after encoding"] // inputs)
    return min(jobs or cpu_count(), room, MOST_PROCESSES)


def assess(
    examples: Examples,
    seed: int = 0,
    random_folds: bool = False,
    *,
    run: Map = map,
) -> tuple[Evaluation, Summary]:
    """Cut folds that suit the table, evaluate on them, and sum it all up."""
    X, labels = examples.X, examples.labels
    if random_folds and not (examples.group is None and examples.time is None):
        raise TableError("--random-folds cannot go with --group or --time")
    if random_folds:
        plan = at_random(X, labels, seed)
    else:
        plan = choose_plan(examples, seed)
    result = evaluate(X, labels, seed, plan=plan, run=run)
    if_unrelated = None
    if plan.doubt:
        folds = at_random(X, labels, seed).folds
        forecasts = cross_validate(X, labels, folds, seed, run=run)
        Y = forecasts[lowest_loss(forecasts, labels)]
        if_unrelated = float((Y.argmax(axis=1) == labels).mean())
    lost = importance(X, result, seed)
    return result, summarize(examples, result, lost, if_unrelated)
