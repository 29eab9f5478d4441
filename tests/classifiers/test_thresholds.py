import numpy as np
import pytest
from sklearn import metrics as peer

from classifiers import thresholds


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("distinct", [1, 4, 10**6])
def test_curves_match_scikit_learn(seed, distinct):
    rng = np.random.default_rng(seed)
    scores, labels = rng.integers(distinct, size=40), rng.integers(2, size=40)
    roc = peer.roc_curve(labels, scores, drop_intermediate=False)
    np.testing.assert_allclose(thresholds.roc_curve(scores, labels), roc[:2])
    assert thresholds.auc(scores, labels) == pytest.approx(
        peer.roc_auc_score(labels, scores)
    )
    assert thresholds.average_precision(scores, labels) == pytest.approx(
        peer.average_precision_score(labels, scores)
    )
    precision, recall, _ = peer.precision_recall_curve(labels, scores)
    np.testing.assert_allclose(
        thresholds.precision_recall_curve(scores, labels),
        (precision[-2::-1], recall[-2::-1]),
    )


@pytest.mark.parametrize("label", [0, 1])
def test_auc_of_one_class_is_undefined(label):
    assert np.isnan(thresholds.auc([0.1, 0.7], [label, label]))


def test_average_precision_without_positives_is_undefined():
    assert np.isnan(thresholds.average_precision([0.1, 0.7], [0, 0]))


def test_both_answers_cost_the_same_at_the_threshold():
    y = thresholds.cost_threshold(false_alarm=3, miss=11)
    assert (1 - y) * 3 == pytest.approx(y * 11)


@pytest.mark.parametrize(
    ("scores", "message"),
    [([0.1, np.nan], r"scores\[1\] is nan"), (np.eye(2), r"\(2, 2\)")],
)
def test_bad_scores(scores, message):
    with pytest.raises(ValueError, match=message):
        thresholds.auc(scores, [0, 1])
