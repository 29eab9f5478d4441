import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score

from classifiers import perceptron
from classifiers.estimators import NetworkClassifier, PerceptronClassifier
from classifiers.metrics import accuracy, confusion_matrix
from classifiers.uncertainty import paired_comparison

X, LABELS = np.array([[1.0], [2], [4], [5]]), np.array([0, 0, 1, 1])
SIGNS, WORDS = 2 * LABELS - 1, np.array(["no", "yes"])[LABELS]


@pytest.mark.parametrize(
    "compare",
    [
        accuracy,
        lambda a, b: confusion_matrix(a, b, 2),
        lambda a, b: paired_comparison(a, b, b),
        lambda a, b: paired_comparison(b, a, b),
    ],
)
@pytest.mark.parametrize(
    ("a", "b", "names"),
    [
        (SIGNS, LABELS, ["-1 and +1", "0 and 1", "2 * labels - 1"]),
        (SIGNS * 1.0, LABELS > 0, ["signs", "0 and 1"]),
        ([-1] * 4, LABELS, ["signs", "0 and 1"]),
        (SIGNS, [0] * 4, ["signs", "0 and 1"]),
        (LABELS, WORDS, ["numbers", "words", "np.array(names)"]),
        (LABELS + 3, pd.Series(WORDS), ["numbers", "words"]),
        (LABELS, LABELS.astype(str), ["numbers", "words"]),
        (WORDS.astype(bytes), WORDS, ["bytes", "words", "astype(str)"]),
    ],
)
def test_two_codings_are_refused_in_either_order(compare, a, b, names):
    for pair in [(a, b), (b, a)]:
        with pytest.raises(ValueError, match="the predictions are") as error:
            compare(*pair)
        assert all(name in str(error.value) for name in names)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ([1] * 4, LABELS),
        ([1] * 4, SIGNS),
        ([-1] * 4, SIGNS),
        ([0] * 4, [1] * 4),
        (SIGNS, [-1, 0, 1, 1]),
        (LABELS, [-1, 0, 1, 1]),
        (["no"] * 4, pd.Series(WORDS)),
    ],
)
def test_a_missing_class_is_scored(a, b):
    assert accuracy(a, b) == accuracy(b, a) == accuracy_score(a, b)


def test_both_ways_out_give_a_perfect_perceptron_its_score():
    run = perceptron.train(X, LABELS)
    signs = perceptron.predict(run.w, run.b, X)
    assert accuracy(signs, 2 * LABELS - 1) == accuracy(signs > 0, LABELS) == 1


@pytest.mark.parametrize("kind", [NetworkClassifier, PerceptronClassifier])
def test_an_estimator_scores_only_in_its_own_coding(kind):
    model = kind(random_state=0).fit(X, SIGNS)
    assert model.score(X, SIGNS) == 1
    for labels in (LABELS, WORDS):
        with pytest.raises(ValueError, match="the predictions are signs"):
            model.score(X, labels)
