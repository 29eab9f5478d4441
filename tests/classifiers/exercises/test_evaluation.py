import numpy as np
import pytest
from scipy.stats import mannwhitneyu, rankdata

from chapter_exercises import accepts, rejects
from classifiers.exercises.evaluation import (
    check_cheapest,
    check_pairwise_auc,
    check_top_k_accuracy,
)


def pairs(total):
    return lambda s, y: total(s[y == 1][:, None] - s[y == 0])


def test_auc_by_ranks():
    def by_ranks(s, y):
        wins = mannwhitneyu(s[y == 1], s[y == 0], method="exact").statistic
        return wins / (sum(y) * sum(1 - y))

    accepts(check_pairwise_auc, by_ranks)


@pytest.mark.parametrize(
    ("total", "diagnosis"),
    [
        (lambda lead: np.mean(lead > 0), "tie as a loss"),
        (lambda lead: np.mean(lead >= 0), "tie as a win"),
        (lambda lead: np.mean(lead < 0), "negative example wins"),
        (lambda lead: np.sum(lead > 0), "does not divide"),
    ],
)
def test_wrong_aucs(total, diagnosis):
    rejects(check_pairwise_auc, pairs(total), diagnosis)


def test_cheapest():
    def by_loops(Y, costs):
        return [min(range(len(y)), key=lambda k: y @ costs[:, k]) for y in Y]

    accepts(check_cheapest, by_loops)
    rejects(check_cheapest, lambda Y, c: Y.argmax(1), "ignores the costs")
    rejects(check_cheapest, lambda Y, c: (Y @ c.T).argmin(1), "swaps")
    rejects(check_cheapest, lambda Y, c: (Y @ c).argmax(1), "most costly")
    rejects(check_cheapest, lambda Y, c: (Y @ c).argmin(0), "over examples")


def by_rank(keep, total=np.mean):
    def top_k_accuracy(Z, labels, k):
        ranks = rankdata(-Z, axis=1)[np.arange(len(Z)), labels]
        return total(keep(ranks, k))

    return top_k_accuracy


def test_top_k_accuracy():
    accepts(check_top_k_accuracy, by_rank(np.less_equal))
    rejects(check_top_k_accuracy, by_rank(np.less), "too few")
    rejects(check_top_k_accuracy, by_rank(np.equal), "only the k-th")
    rejects(check_top_k_accuracy, by_rank(np.greater), "lowest")
    rejects(check_top_k_accuracy, by_rank(lambda r, k: r <= k + 1), "too many")
    rejects(check_top_k_accuracy, by_rank(np.less_equal, np.sum), "not divide")
    rejects(check_top_k_accuracy, by_rank(lambda r, k: r <= 2), "answer is")
