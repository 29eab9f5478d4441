"""Which folds a table gets when the user says nothing, or says who or when."""

from itertools import product

import numpy as np
import pandas as pd
import pytest

from classifiers.tables.folding.choice import choose_plan
from classifiers.tables.messages import TableError
from known_tables import drifting, examples, frame, shuffled, unrelated, visits

PEOPLE, WHO = visits()
BLURRED, _ = visits(noise=0.7)  # too blurred to form clusters
DRIFT = drifting()
DAYS = pd.date_range("2020-01-01", periods=len(DRIFT))


def plan_for(table, **options):
    return choose_plan(examples(table, **options))


def split_groups(plan, groups):
    return (pd.Series(plan.folds).groupby(groups).nunique() > 1).sum()


@pytest.mark.parametrize(
    ("name", "values", "is_certain"),
    [
        ("patient", [f"P{n}" for n in WHO], True),
        ("Subject ID", WHO, True),
        ("Name", [f"Doe, Dr. {'Jo' * n}" for n in WHO], True),
        ("file", [f"s{n}_take{i}.wav" for i, n in enumerate(WHO)], True),
        ("bed", [f"b{n}" for n in WHO], False),
        ("code", 7 * WHO % 30, False),
        ("height", 150 + 7 * WHO % 30 * 1.1, False),
    ],
)
def test_a_column_that_tells_who_cuts_the_folds(name, values, is_certain):
    table = shuffled(BLURRED.assign(**{name: values}))
    plan = plan_for(table)
    assert (plan.kind, plan.column) == ("group", name)
    assert split_groups(plan, WHO[table.index]) == 0
    assert is_certain == (not plan.doubt)


@pytest.mark.parametrize("seed", [0, 13])
def test_luck_does_not_overrule_a_named_person(seed):
    table, who = visits(seed=seed)
    assert plan_for(table.assign(patient=who)).column == "patient"


def test_a_dropped_column_still_cuts_the_folds_and_a_kept_one_does_not():
    table = unrelated().assign(customer=np.arange(400) % 40)
    assert plan_for(table, drop=["customer"]).column == "customer"
    assert "customer" not in examples(table).X
    assert plan_for(table, keep=["customer"]).kind == "random"


def test_people_with_no_name_are_found_as_clusters():
    table = shuffled(PEOPLE)
    plan = plan_for(table)
    assert plan.doubt and split_groups(plan, WHO[table.index]) == 0


@pytest.mark.parametrize(("columns", "noise"), [(3, 0.05), (50, 0.5)])
def test_clusters_are_found_at_any_radius(columns, noise):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(30, columns))[WHO]
    table = shuffled(frame(X + rng.normal(0, noise, X.shape), PEOPLE["y"]))
    assert split_groups(plan_for(table), WHO[table.index]) <= 1  # of 30


def test_clusters_are_found_across_missing_values():
    table, who = visits(noise=0.05)
    gaps = np.random.default_rng(0).random(table.shape) < 0.1
    table = shuffled(table.mask(gaps & (table.columns != "y")))
    assert split_groups(plan_for(table), who[table.index]) <= 1


def test_large_clusters_with_stray_rows_are_found():
    assert plan_for(shuffled(visits(20, 40, noise=0.3)[0])).kind == "group"


def test_a_few_large_groups_with_one_label_each_are_found():
    table, who = visits(people=6, each=40, noise=0.5)
    table = shuffled(table.assign(rat=[f"r{n}" for n in who]))
    assert plan_for(table).column == "rat"


@pytest.mark.parametrize(
    ("name", "values", "labels"),
    [
        ("mouse", np.arange(400) % 40, np.arange(400) % 2),
        ("day", np.arange(400) // 3, np.arange(400) // 40 % 2),
    ],
)
def test_a_number_that_only_recalls_labels_cuts_folds(name, values, labels):
    table = unrelated(columns=1).assign(y=labels, **{name: values})
    assert plan_for(table).column == name


def test_dates_with_many_gaps_are_used_if_columns_drift_along_them():
    days = pd.Series(DAYS).mask(np.arange(800) % 7 == 0)
    table = shuffled(DRIFT.assign(day=days))
    plan = plan_for(table)
    assert plan.column == "day"
    assert np.mean(plan.folds == table.index // 160) > 0.97
    assert plan_for(unrelated(800).assign(day=days)).kind == "random"


def test_the_order_of_the_columns_does_not_choose_the_folds():
    rows = np.arange(400)
    table = unrelated().assign(user=rows % 40, session_id=rows % 80)
    assert plan_for(table).column == "user"
    assert plan_for(table.iloc[:, ::-1]).column == "user"


def test_a_table_of_text_and_identifiers_gets_folds():
    table = pd.DataFrame({"y": PEOPLE["y"], "id": range(180)})
    table["note"] = [f"seen on visit {n}" for n in range(180)]
    assert plan_for(table).kind == "random"


def test_people_with_no_name_are_found_as_neighbors():
    plan = plan_for(BLURRED)
    assert plan.kind == "order" and plan.doubt
    assert split_groups(plan, WHO) <= 4


@pytest.mark.parametrize(
    ("table", "kind", "column", "is_certain"),
    [
        (DRIFT, "order", None, False),
        (shuffled(DRIFT.assign(day=DAYS)), "time", "day", True),
        (shuffled(DRIFT.assign(n=range(800))), "time", "n", False),
        (DRIFT.assign(clock=np.arange(800) * 0.37), "time", "clock", False),
    ],
)
def test_drift_is_tested_on_whole_periods(table, kind, column, is_certain):
    plan = plan_for(table)
    assert (plan.kind, plan.column) == (kind, column)
    assert is_certain == (not plan.doubt)
    in_time = pd.Series(plan.folds, table.index).sort_index()
    for _, folds in in_time.groupby(DRIFT["y"]):
        assert folds.is_monotonic_increasing


def with_cities(seed):
    """Cities that differ in their labels and a little in their features."""
    rng = np.random.default_rng(seed)
    city = rng.integers(12, size=600)
    y = (rng.random(600) < rng.uniform(0.1, 0.9, 12)[city]).astype(int)
    X = rng.normal(size=(600, 3)) + 0.3 * rng.normal(size=(12, 3))[city]
    return frame(X + y[:, None], y, city=[f"town {c}" for c in city])


def with_hours(seed):
    rng = np.random.default_rng(seed)
    hour = rng.integers(24, size=400)
    X = np.sin(hour / 4)[:, None] + rng.normal(0, 0.3, (400, 1))
    return frame(X, (hour > 8) & (hour < 17), hour=hour)


def every_combination(_):
    X = np.array(list(product(range(4), repeat=4)))
    return frame(X, (X.sum(axis=1) > 6).astype(int))


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    "make",
    [
        lambda seed: unrelated(seed=seed),
        lambda seed: unrelated(seed=seed).sort_values("x0"),
        lambda seed: unrelated(seed=seed).sort_values(["y", "x1"]),
        lambda seed: unrelated(seed=seed).sort_values("x2", ascending=False),
        lambda seed: unrelated(seed=seed).assign(dob=DAYS[:400]),
        lambda seed: with_cities(seed).sort_values("city"),
        every_combination,
        with_hours,
        lambda seed: unrelated(seed=seed).assign(subject=[*"abcde"] * 80),
    ],
)
def test_unrelated_rows_keep_random_folds(make, seed):
    assert plan_for(make(seed)).kind == "random"


def test_related_rows_are_found_in_a_table_too_large_to_test_whole():
    table, who = visits(people=1200, each=4, noise=0.1)
    table = shuffled(table.assign(badge=[f"b{n}" for n in who]))
    assert plan_for(table).column == "badge"


def test_the_user_may_name_as_few_as_three_groups_or_times():
    table = unrelated().assign(site=np.arange(400) % 3)
    for option in ("group", "time"):
        plan = plan_for(table, **{option: "site"})
        assert plan.kind == option and len(set(plan.folds)) == 3
        assert split_groups(plan, table["site"]) == 0
        with pytest.raises(TableError, match="'site' has 2 values"):
            plan_for(table.assign(site=table["site"] % 2), **{option: "site"})


def test_with_both_options_a_group_stays_in_one_period():
    table = PEOPLE.assign(who=WHO, when=np.arange(180) % 6 * 10 + WHO)
    plan = plan_for(table, group="who", time="when")
    assert split_groups(plan, WHO) == 0 and (np.diff(plan.folds) >= 0).all()


def test_groups_that_start_together_cannot_be_cut_by_time_too():
    table = PEOPLE.assign(who=WHO, when=np.arange(180) % 6)
    with pytest.raises(TableError, match="start together in 'when'"):
        plan_for(table, group="who", time="when")


def test_classes_recorded_in_turn_are_each_cut_into_periods():
    table = unrelated().assign(y=np.arange(400) // 50, day=DAYS[:400])
    folds = pd.Series(plan_for(table).folds)
    assert (folds.groupby(table["y"]).nunique() == 5).all()


def test_rows_with_no_group_are_not_one_group():
    table = PEOPLE.assign(who=np.where(WHO < 10, "", WHO.astype(str)))
    assert plan_for(table, group="who").groups.max() + 1 == 60 + 20
