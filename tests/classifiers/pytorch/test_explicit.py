"""Chapter 5's PyTorch listings, against its TensorFlow ones."""

import numpy as np
import pytest
import torch

from classifiers.datasets import spirals
from classifiers.pytorch.explicit import MLP, make_step
from classifiers.tensorflow import explicit

X, LABELS = spirals(50, 3, noise=0.05, seed=0)


@pytest.mark.parametrize("he", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_the_same_seed_gives_the_same_logits(seed, he):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, 9, size=rng.integers(2, 6)).tolist()
    inputs = rng.normal(size=(7, sizes[0])).astype(np.float32)
    theta = explicit.new_parameters(sizes, seed, he)
    np.testing.assert_allclose(
        MLP(sizes, seed, he)(torch.tensor(inputs)).detach().numpy(),
        explicit.forward(*theta, inputs),
        atol=1e-4,
    )


@pytest.mark.parametrize("batch_size", [None, 16])
def test_both_frameworks_take_the_same_steps(batch_size):
    sizes = [2, 6, 6, 3]
    steps = [
        make_step(MLP(sizes, seed=3), rate=0.01),
        explicit.make_step(*explicit.new_parameters(sizes, 3), rate=0.01),
    ]
    ours, theirs = (
        explicit.train(step, X, LABELS, 5, batch_size) for step in steps
    )
    assert ours["loss"][-1] < ours["loss"][0]
    # The two libraries' Adams have different epsilons.
    for name in ["loss", "accuracy"]:
        np.testing.assert_allclose(ours[name], theirs[name], atol=1e-4)


def test_bad_input_is_named():
    with pytest.raises(ValueError, match=r"size.*not 0"):
        MLP([2, 0, 3], seed=0)
    with pytest.raises(ValueError, match=r"rate.*-1"):
        make_step(MLP([2, 3], seed=0), rate=-1)
