import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from classifiers.tables import evaluation
from classifiers.tables.evaluation import evaluate, forecast
from classifiers.tables.folds import deal_folds, find_groups
from classifiers.tables.messages import TableError
from classifiers.tables.models import candidates, make_encoder


def noise(rows, columns=4):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(rows, columns))).add_prefix("x")
    return X, rng.integers(2, size=rows)


def test_softmax_regression_matches_scikit_learns():
    X, coins = noise(120)
    labels = (X["x0"] + coins > 0.5).to_numpy(int)
    folds = deal_folds(find_groups(X), labels)
    reference = make_pipeline(StandardScaler(), LogisticRegression())
    expected = cross_val_predict(
        reference, X, labels, cv=PredefinedSplit(folds), method="predict_proba"
    )
    found = forecast(X, labels, folds == 0, seed=0)["softmax regression"]
    np.testing.assert_allclose(found, expected[folds == 0], atol=0.005)


def test_copies_of_noise_score_no_better_than_chance():
    X, labels = noise(60, columns=8)
    result = evaluate(pd.concat([X, X]), np.tile(labels, 2))
    low, high = result.interval
    assert low < 0.5 < high and high - low > 0.22  # as wide as for 60 rows
    assert (
        np.mean(result.forecasts["network"].argmax(1) == result.labels) < 0.7
    )


def test_the_network_is_chosen_where_no_line_will_do():
    X, _ = noise(150, columns=2)
    result = evaluate(X, (X["x0"] * X["x1"] > 0).to_numpy(int))
    assert result.chosen == "network" and result.accuracy > 0.85


def test_held_rows_change_nothing_that_is_fitted():
    X, labels = noise(50)
    X.loc[::7, "x0"] = np.nan
    held = np.arange(50) < 10
    other, flipped = X.copy(), np.where(held, 1 - labels, labels)
    other.loc[1:9] += 1000
    before = forecast(X, labels, held, seed=0)
    after = forecast(other, flipped, held, seed=0)
    for name in before:
        np.testing.assert_array_equal(before[name][0], after[name][0])


def test_a_fold_has_no_say_in_the_choice_made_for_it(monkeypatch):
    X, labels = noise(50)
    folds = deal_folds(find_groups(X), labels)
    truth = np.eye(2)[labels]
    lucky = np.where((folds == 0)[:, None], truth, 0.55 - 0.1 * truth)

    def rigged(X, labels, held, seed):
        return dict.fromkeys(candidates(1), 1 - truth[held]) | {
            "majority class": np.full((held.sum(), 2), 0.5),
            "network": lucky[held],  # perfect on fold 0, wrong elsewhere
        }

    monkeypatch.setattr(evaluation, "forecast", rigged)
    result = evaluate(X, labels)
    assert result.choices == ["majority class"] + ["network"] * 4
    assert (result.Y[folds == 0] == 0.5).all()


def test_the_order_of_columns_does_not_matter():
    X, labels = noise(40)
    held = np.arange(40) < 8
    first = forecast(X, labels, held, seed=0)["network"]
    second = forecast(X.iloc[:, ::-1], labels, held, seed=0)["network"]
    np.testing.assert_array_equal(first, second)


def test_a_class_that_training_never_saw_gets_no_probability():
    X, labels = noise(40)
    labels = 2 * labels
    labels[0] = 1
    for Y in forecast(X, labels, np.arange(40) < 8, seed=0).values():
        assert Y.shape == (8, 3) and not Y[:, 1].any()


def test_a_training_set_of_one_class_predicts_that_class():
    X, labels = noise(40)
    for Y in forecast(X, labels, labels == 0, seed=0).values():
        assert (Y == [0, 1]).all()


def test_repeats_are_not_copies_when_few_rows_are_possible():
    X, _ = noise(80, columns=2)
    assert len(set(find_groups(np.sign(X)))) == 80


def test_folds_keep_groups_whole_and_spread_each_class():
    groups = np.repeat(np.arange(50), 2)
    labels = (groups < 10).astype(int)
    folds = deal_folds(groups, labels)
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds[labels == 1]).tolist() == [4] * 5


@pytest.mark.parametrize(
    "rename",
    [
        lambda groups: 10 * groups,
        lambda groups: groups - 7,
        lambda groups: groups / 2,
        lambda groups: [f"nest {group:02}" for group in groups],
        lambda groups: pd.Series(groups, groups + 2).map("N{:02}".format),
    ],
    ids=["tens", "negative", "fractions", "words", "column"],
)
def test_groups_may_have_any_names(rename):
    groups = np.random.default_rng(0).permutation(90) // 3
    labels = groups % 2
    folds = deal_folds(rename(groups), labels)
    assert folds.tolist() == deal_folds(groups, labels).tolist()
    assert len(set(zip(groups, folds, strict=True))) == 30


def test_a_second_class_needs_three_rows():
    with pytest.raises(TableError, match="too few rows"):
        deal_folds(np.arange(30), (np.arange(30) < 2).astype(int))


@pytest.mark.parametrize("dtype", [int, np.float32])
def test_the_encoder_takes_any_kind_of_number_for_a_number(dtype):
    X = pd.DataFrame({"age": [20, 40]}, dtype=dtype)
    assert make_encoder(X).fit_transform(X).tolist() == [[-1], [1]]
