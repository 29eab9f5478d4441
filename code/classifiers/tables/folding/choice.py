"""Choosing among ways to cut folds, by what each does to a quick model."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier

from classifiers.arrays import Array, Integers
from classifiers.tables.examples import Examples
from classifiers.tables.folding import clues, plans
from classifiers.tables.folding.groups import is_memorizable, number_groups
from classifiers.tables.folding.likeness import ranks
from classifiers.tables.folding.plans import Plan
from classifiers.tables.folds import FEWEST_GROUPS
from classifiers.tables.interval import design_effect
from classifiers.tables.messages import TableError, quote

#: A large table is tested on this many runs of related rows, of this length.
RUNS, RUN = 40, 75


def choose_plan(examples: Examples, seed: int = 0) -> Plan:
    """The folds that the user asked for, or else those that suit the table.

    A column that names the person or gives the date is always used. Any other
    plan must show that the folds chosen so far flatter the model.
    """
    X, labels = examples.X, examples.labels
    plan = plans.at_random(X, labels, seed)
    if examples.group is not None or examples.time is not None:
        return _as_asked(examples, seed)
    R, stated = ranks(X), clues.in_turn(clues.stated(examples, seed))
    if stated:
        plan = stated.pop(0)
    for other in [*stated, *clues.suspected(examples, R, seed)]:
        if flatters(plan, other, R, labels, seed):
            plan = other
    return plan


def _as_asked(examples: Examples, seed: int) -> Plan:
    group, time = examples.group, examples.time
    if time is None:
        assert group is not None
        return clues.by_column(examples, group, seed)
    if group is None:
        return plans.by_time(time, examples.labels, str(time.name))
    # Each group goes whole into the period in which it starts.
    starts = time.groupby(number_groups(group)).transform("min")
    if starts.nunique() < FEWEST_GROUPS <= time.nunique():
        raise TableError(
            f"the groups of {quote(str(group.name))} start together in "
            f"{quote(str(time.name))}, so no fold can be new in both; give "
            "--group to test on new groups, or --time to test on new periods"
        )
    plan = plans.by_time(starts, examples.labels, str(time.name))
    also = f" Rows with the same {quote(str(group.name))} stayed together."
    return replace(plan, how=plan.how + also)


def flatters(
    plan: Plan, other: Plan, R: pd.DataFrame, labels: Integers, seed: int
) -> bool:
    """Whether a model scores clearly more on `plan` than on `other`."""
    # A model may fairly learn what is usual for each city. What counts is
    # whether the other columns give the group away. But no new row will have
    # an old row's person or time.
    recalls = is_memorizable(other.groups, labels)
    if not (recalls or clues.is_clock(other.column, R)):
        R = R.drop(columns=[other.column], errors="ignore")
    if R.empty:
        return False
    rows = np.argsort(other.groups, stable=True)
    if len(rows) > RUNS * RUN:
        starts = np.linspace(0, len(rows) - RUN, RUNS).astype(int)
        rows = rows[np.add.outer(starts, np.arange(RUN)).ravel()]
    high, low = (
        _right(R.to_numpy()[rows], labels[rows], each.folds[rows], seed)
        for each in (plan, other)
    )
    gap = high - low
    large = gap.mean() > np.clip(1 - high.mean(), 0.02, 0.05)
    variance = gap.var() / len(gap)
    if not plan.doubt:  # Rows known to be related share their luck.
        variance *= design_effect(gap, plan.groups[rows])
    return bool(large and gap.mean() > 2.5 * np.sqrt(variance))


def _right(R: Array, labels: Integers, folds: Integers, seed: int) -> Array:
    """1 for each row that a model which memorizes readily gets right."""
    model = ExtraTreesClassifier(20, random_state=seed)
    right = np.zeros(len(R))
    for held in (folds == fold for fold in np.unique(folds)):
        if not held.all():
            model.fit(R[~held], labels[~held])
            right[held] = model.predict(R[held]) == labels[held]
    return right
