"""The whole procedure, on tables whose right answers are known."""

import numpy as np
import pandas as pd
import pytest

from classifiers.tables import evaluation
from classifiers.tables.evaluation import evaluate
from classifiers.tables.fitting import fit_frame
from classifiers.tables.folding.plans import by_group
from classifiers.tables.models import candidates
from classifiers.tables.terminal import as_text
from known_tables import examples, frame, unrelated, visits


def test_coin_tosses_for_people_lead_with_both_figures():
    _, summary = fit_frame(visits()[0], "y")
    low, high = summary["interval"]
    assert low < 0.5 < high < 0.8 and high - low > 0.28  # as for 30 rows
    assert summary["folds"]["accuracy_if_unrelated"] > 0.95
    opening = " ".join(as_text(summary).split("\n\n")[1].split())
    assert opening.startswith("Read this first")
    assert f"expect about {summary['accuracy']:.0%}" in opening
    assert "one person" in opening and "--random-folds" in opening


def test_a_small_wide_table_finds_its_few_useful_columns():
    rng = np.random.default_rng(0)
    y, X = rng.integers(2, size=300), rng.normal(size=(300, 50))
    X[:, :4] += y[:, None]  # The Bayes accuracy is 84%.
    _, summary = fit_frame(frame(X, y), "y")
    assert summary["accuracy"] > 0.76
    assert "majority class" not in summary["choices"]
    ranked = list(summary["importance"])
    assert set(ranked[:4]) == {"x0", "x1", "x2", "x3"} and len(ranked) == 50


def test_trees_are_chosen_for_thresholds_and_importance_is_what_is_lost():
    X = np.random.default_rng(0).lognormal(size=(400, 6))
    y = (X[:, 0] > 0.6) & (X[:, 0] < 2.2)
    _, summary = fit_frame(frame(X, y), "y")
    assert summary["model"] == "boosted trees" and summary["accuracy"] > 0.97
    # Shuffled, x0 is right when two random rows have the same label.
    chance = y.mean() ** 2 + (1 - y.mean()) ** 2
    lost = summary["importance"]
    assert lost.pop("x0") == pytest.approx(1 - chance, abs=0.05)
    assert max(map(abs, lost.values())) < 0.01


def test_free_text_is_learned_from():
    rng = np.random.default_rng(0)
    filler = [f"word{n}" for n in range(500)]
    y = rng.integers(2, size=150)
    reviews = [
        " ".join([*rng.choice(filler, 6), ("Dreadful!", "Superb.")[label]])
        for label in y
    ]
    model, summary = fit_frame(pd.DataFrame({"review": reviews, "y": y}), "y")
    assert summary["texts"] == ["review"] and summary["accuracy"] > 0.95
    new = pd.DataFrame({"review": ["simply SUPERB", "dreadful, sadly"]})
    assert model.predict(new)["prediction"].tolist() == [1, 0]


@pytest.mark.parametrize("classes", [(3, 7), (False, True), ("01", "02")])
def test_a_frames_own_names_and_labels_are_kept(classes):
    table = unrelated(30).set_axis(range(4), axis=1)
    table[3] = np.array(classes)[table[3]]
    table[0] += 20 * (table[3] == classes[0])
    table[1] *= 1e-300  # Its variance is too small to store.
    model, summary = fit_frame(table, 3, drop=2)
    assert summary["target"] == "3" and list(summary["left_out"]) == ["2"]
    assert model.predict(table)["prediction"].tolist() == table[3].tolist()


def test_classes_recorded_in_turn_lead_with_that():
    days = pd.date_range("2020-01-01", periods=40)
    table = unrelated(40).assign(y=np.arange(40) // 20, day=days)
    opening = as_text(fit_frame(table, "y")[1]).split("\n\n")[1]
    assert opening.startswith("Read this first\n- By 'day', the classes were")


def test_random_folds_cannot_go_with_a_group():
    with pytest.raises(ValueError, match="cannot go with"):
        fit_frame(unrelated(30), "y", group="x0", random_folds=True)


def test_peoples_names_are_not_taken_for_text():
    table = unrelated().assign(Name=[f"Doe, Dr. N{n}" for n in range(400)])
    assert "Name" in examples(table).left_out
    assert "Name" in examples(table, keep=["Name"]).X


def test_a_finer_code_of_the_label_is_named():
    rng = np.random.default_rng(0)
    table = unrelated(600).assign(code=rng.integers(1, 11, 600))
    table["y"] = np.digitize(table["code"], [5, 8])
    table.loc[:35, "y"] = (table["y"][:36] + 1) % 3  # It is right for 94%.
    assert examples(table).giveaways == ["code"]


def test_a_strong_measurement_is_not_named():
    table = unrelated(600)
    table["x0"] += 2.2 * table["y"]  # It is right for 94% too.
    assert examples(table).giveaways == []


@pytest.mark.parametrize("each", [1, 5])
def test_the_interval_covers_the_accuracy_on_new_people(monkeypatch, each):
    def quick(rows, seed=0):
        return dict([*candidates(rows, seed).items()][2:3])

    def draw(rng, people):
        who = np.repeat(np.arange(people), each)
        y = rng.integers(2, size=people)[who]
        X = rng.normal(size=(people, 1))[who] + 1.5 * y[:, None]
        return pd.DataFrame(X + rng.normal(0, 0.3, X.shape)), y, who

    monkeypatch.setattr(evaluation, "candidates", quick)
    rng, covered = np.random.default_rng(0), 0
    X_new, y_new, _ = draw(rng, 4000)
    for _ in range(30):
        X, y, who = draw(rng, 60)
        plan = by_group(who, y, 0, "who", "the same person")
        low, high = evaluate(X, y, plan=plan).interval
        (model,) = quick(len(X)).values()
        covered += low < model.fit(X, y).score(X_new, y_new) < high
    assert covered >= 26  # A 95% interval falls short of this 2% of the time.
