import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.nonlinearities import ACTIVATIONS
from classifiers.optimizers import OPTIMIZERS
from classifiers.playground.kinds import KINDS
from classifiers.playground.models import MODELS
from classifiers.playground.settings import (
    CHOICES,
    LIMITS,
    Settings,
    describe,
    parse,
)


def test_an_address_becomes_typed_values():
    found = parse("hidden=8%2C4&rate=1e-3&size=50&points=1.5_-2_0,0_0.25_1")
    assert found == Settings(
        hidden=(8, 4), rate=0.001, size=50, points=((1.5, -2, 0), (0, 0.25, 1))
    )
    assert parse("") == Settings()


@pytest.mark.parametrize(
    "query, complaint",
    [
        ("color=red", "no setting called 'color'"),
        ("data=moons", "data must be one of clusters"),
        ("classes=6", "from 2 to 5, not '6'"),
        ("size=20.5", "a whole number"),
        ("rate=nan", "not 'nan'"),
        ("rate=0", "not '0'"),
        ("k=0", "k must be a whole number from 1"),
        ("c=0", "c must be a number from 0.001"),
        ("depth=2.5", "depth must be a whole number"),
        ("step=1000001", "step must be a whole number from 0 to 1000000"),
        ("noise=", "not ''"),
        ("hidden=65", "widths from 1 to 64"),
        ("hidden=2,2,2,2,2", "one to four"),
        ("points=3_0_0", "not '3_0_0'"),
        ("points=" + ",".join(["0_0_0"] * 301), "up to 300 points"),
        ("data=xor&classes=3", "xor allows at most 2"),
        ("data=penguins&model=perceptron&classes=3", "perceptron allows"),
    ],
)
def test_a_bad_setting_is_named(query, complaint):
    with pytest.raises(ValueError, match=re.escape(complaint)):
        parse(query)


def test_defaults_follow_the_data_and_the_model():
    assert parse("data=xor").classes == parse("model=perceptron").classes == 2
    assert parse("data=clusters").noise == 0.5
    assert parse("data=clusters&noise=0.05").noise == 0.05


def test_every_activation_and_optimizer_of_the_book_is_offered():
    assert CHOICES["activation"].keys() == ACTIVATIONS.keys()
    assert CHOICES["optimizer"].keys() == OPTIMIZERS.keys()


@settings(derandomize=True, deadline=None)
@given(st.sampled_from([*LIMITS]), st.text() | st.floats() | st.integers())
def test_no_text_gets_a_number_past_its_limits(name, text):
    low, high = LIMITS[name]
    with suppress(ValueError):
        assert low <= getattr(parse(f"{name}={text}"), name) <= high


def test_a_description_leaves_out_what_does_not_apply():
    assert describe(parse("data=penguins&model=perceptron")) == (
        "penguins, 2 classes; perceptron; seed 0"
    )
    words = describe(parse("hidden=8,4&activation=relu&decay=0.1"))
    assert "hidden layers of 8 + 4 ReLU units" in words
    assert "a hidden layer of 8 " in describe(parse("hidden=8"))
    assert "weight decay 0.1" in words


@pytest.mark.parametrize(
    "query, words",
    [
        ("model=neighbors&k=7", "nearest neighbors with k = 7"),
        (
            "model=svm&c=3&bandwidth=0.2",
            "SVM with C = 3 and an RBF kernel of bandwidth 0.2",
        ),
        ("model=tree&depth=4", "decision tree of depth at most 4"),
        (
            "model=forest&trees=1&depth=9",
            "random forest with one tree of depth at most 9",
        ),
    ],
)
def test_a_description_gives_the_models_own_settings(query, words):
    assert describe(parse(f"data=penguins&{query}")) == (
        f"penguins, 3 classes; {words}; seed 0"
    )


def test_every_kind_has_a_model_and_real_settings():
    assert KINDS.keys() == MODELS.keys()
    for kind in KINDS.values():
        assert set(kind.settings.split()) <= vars(Settings()).keys()
