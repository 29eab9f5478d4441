"""The language model, against finite differences and a known source."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from classifiers.gradient_check import numerical_gradient, relative_error
from classifiers.language_model import (
    LanguageModel,
    gradient,
    new_model,
    next_token,
    next_token_examples,
    train_epoch,
)
from classifiers.losses import cross_entropy


def test_each_label_is_the_token_after_its_context():
    contexts, labels = next_token_examples(np.array([5, 6, 7, 8]), 2)
    assert contexts.tolist() == [[5, 6], [6, 7]]
    assert labels.tolist() == [7, 8]


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_finite_differences(seed):
    rng, K = np.random.default_rng(seed), 1 + seed
    arrays = (rng.normal(size=a.shape) for a in new_model(4, 2, K))
    model = LanguageModel(*arrays)
    contexts, labels = next_token_examples(rng.integers(4, size=15), K)
    claimed = gradient(model, contexts, labels)
    for name, ours in zip("EWb", claimed, strict=True):

        def loss(array, name=name):
            changed = model._replace(**{name: array})
            return cross_entropy(changed.logits(contexts), labels)

        measured = numerical_gradient(loss, getattr(model, name))
        assert relative_error(ours, measured) < 1e-8


def test_training_reaches_the_entropy_of_the_source():
    # Each token is the last one plus 1 or 2, so the entropy is ln 2.
    steps = np.random.default_rng(0).integers(1, 3, 60_000)
    contexts, labels = next_token_examples(steps.cumsum() % 5, 2)
    model = new_model(5, 4, 2)
    train_epoch(model, contexts, labels, rate=0.1)
    loss = cross_entropy(model.logits(contexts), labels)
    assert loss == pytest.approx(np.log(2), abs=0.01)


def test_tokens_are_drawn_at_the_temperature():
    model, rng = new_model(2, 1, 1), np.random.default_rng(0)
    model.b[1] = np.log(2)
    drawn = [next_token(model, [0], rng, 0.5) for _ in range(2000)]
    assert_allclose(np.mean(drawn), 4 / 5, atol=0.03)


def test_lists_train_as_arrays_do():
    ours, theirs = new_model(3, 2, 2), new_model(3, 2, 2)
    train_epoch(ours, [[0, 1], [1, 2]], [2, 0])
    train_epoch(theirs, np.array([[0, 1], [1, 2]]), np.array([2, 0]))
    assert ours.W.any() and np.array_equal(ours.W, theirs.W)


@pytest.mark.parametrize(
    ("context", "message"),
    [
        ([0], "must have shape"),
        ([0, -1], "-1 is not"),
        ([0, 3], "3 is not"),
        (["we", "must"], "token numbers"),
    ],
)
def test_bad_contexts_are_named(context, message):
    model = new_model(3, 2, 2)
    with pytest.raises(ValueError, match=message):
        train_epoch(model, np.array([context]), np.array([0]))
    with pytest.raises(ValueError, match=message):
        next_token(model, context, np.random.default_rng(0))
