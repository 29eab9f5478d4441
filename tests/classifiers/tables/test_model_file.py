"""A saved model gives the answers of the one that was trained."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from classifiers.tables import trained
from classifiers.tables.messages import TableError
from classifiers.tables.model_file import load_model, model_text, save_model
from classifiers.tables.models import candidates, make_encoder
from classifiers.tables.predictors import Layers
from classifiers.tables.trained import train_model
from known_tables import examples

RELEASED = Path(__file__).with_name("models")


def mixed(classes=3, rows=90, seed=0):
    """Numbers with gaps, categories in capitals, text, and private names."""
    rng = np.random.default_rng(seed)
    y = np.arange(rows) % classes
    words = ["red", "green", "blue", "old", "new", "big", "small"]
    return pd.DataFrame(
        {
            "Mass (kg)": np.where(rng.random(rows) < 0.1, np.nan, y)
            + rng.normal(5, 0.7, rows).round(5),
            "Island": rng.choice(["Biscoe", "Dream", None], rows),
            "note": [
                f"{words[m]} {' '.join(rng.choice(words, 3))} secret{n}x"
                for n, m in enumerate(y)
            ],
            "name": [f"Private{n}" for n in range(rows)],
            "y": np.array(["a", "B", "ç"])[y],
        }
    )


@pytest.mark.parametrize(
    "columns", [slice(None), ["Mass (kg)", "Island", "y"]]
)
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", candidates(90))
def test_it_predicts_as_scikit_learn_does(tmp_path, name, classes, columns):
    found = examples(mixed(classes).loc[:, columns])
    save_model(train_model(found, name), tmp_path / "model.json")
    new = mixed(classes, seed=1).loc[:, columns]
    pipeline = make_pipeline(make_encoder(found.X), candidates(90)[name])
    Y = pipeline.fit(found.X, found.labels).predict_proba(examples(new).X)
    new = new.drop(columns="y").iloc[:, ::-1].set_axis(new.index + 500)
    answers = load_model(tmp_path / "model.json").predict(new)
    assert answers.index.equals(new.index)
    np.testing.assert_allclose(answers["probability"], Y.max(axis=1))
    assert list(answers["prediction"]) == [
        found.classes[m] for m in Y.argmax(1)
    ]


@pytest.mark.parametrize("kind", ["layers", "trees"])
def test_a_file_of_format_1_still_gives_its_answers(kind):
    rows = pd.read_csv(RELEASED / "rows-1.csv")
    answers = load_model(RELEASED / f"{kind}-1.json").predict(rows)
    assert answers["prediction"].tolist() == rows[f"{kind} says"].tolist()
    np.testing.assert_allclose(answers["probability"], rows[kind], atol=1e-9)


def test_the_file_holds_no_value_of_a_single_row():
    table = mixed()
    model = train_model(examples(table, keep=["name"]), "softmax regression")
    text = model_text(model).casefold()
    assert "secret" not in text and "private" not in text
    for extreme in table["Mass (kg)"].agg(["min", "max"]):
        assert f"{extreme:.5f}" not in text


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace('"median": ', '"median": 1'), "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer"),
        (lambda _: "a,b\n1,2\n", "not a model"),
        (lambda _: "[]", "not a model"),
        (lambda _: pickle.dumps(print).decode("latin-1"), "not a model"),
    ],
)
def test_other_files_are_refused(tmp_path, damage, message):
    text = json.dumps(json.loads((RELEASED / "layers-1.json").read_bytes()))
    (tmp_path / "model").write_bytes(damage(text).encode("latin-1"))
    with pytest.raises(TableError, match=message):
        load_model(tmp_path / "model")


def test_a_faulty_export_is_never_returned(monkeypatch):
    def wrong(_, inputs):
        return Layers([inputs, 3], [0.0] * (3 * inputs + 3))

    monkeypatch.setattr(trained, "export", wrong)
    with pytest.raises(TableError, match="scikit-learn"):
        train_model(examples(mixed()), "boosted trees")


def test_an_unknown_category_is_not_ignored_in_silence():
    model = train_model(examples(mixed()), "softmax regression")
    with pytest.warns(UserWarning, match="'Anvers'"):
        model.predict(mixed().assign(Island="Anvers"))


def test_a_pipeline_takes_the_table_as_pandas_reads_it():
    table = mixed()
    found = examples(table)
    pipeline = make_pipeline(make_encoder(found.X), LogisticRegression())
    pipeline = pickle.loads(pickle.dumps(pipeline.fit(found.X, found.labels)))
    expected = pipeline.predict_proba(found.X)
    np.testing.assert_allclose(pipeline.predict_proba(table), expected)
