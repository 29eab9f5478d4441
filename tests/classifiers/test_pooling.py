"""Max pooling, against PyTorch."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_array_equal

from classifiers.pooling import max_pool, max_pool_gradient


@pytest.mark.parametrize("seed", range(20))
def test_it_equals_pytorchs_with_ties_and_leftover_rows(seed):
    rng = np.random.default_rng(seed)
    size = int(rng.integers(1, 4))
    X = rng.integers(-2, 2, (2, 3, *rng.integers(size, 9, 2))).astype(float)
    leaf = torch.tensor(X, requires_grad=True)
    expected = torch.nn.functional.max_pool2d(leaf, size)
    delta = rng.normal(size=expected.shape)
    expected.backward(torch.tensor(delta))
    assert_array_equal(max_pool(X, size), expected.detach(), strict=True)
    assert_array_equal(max_pool_gradient(X, delta, size), leaf.grad)


def test_a_tied_block_gets_its_gradient_once():
    dX = max_pool_gradient(np.zeros((2, 2)), np.array([[3.0]]))
    assert dX.tolist() == [[3, 0], [0, 0]]


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="size must be"):
        max_pool(np.ones((4, 4)), 0)
    with pytest.raises(ValueError, match="2 by 2 block does not fit"):
        max_pool(np.ones((4, 1)))
    with pytest.raises(ValueError, match=r"delta is \(1, 1\), not \(2, 2\)"):
        max_pool_gradient(np.ones((4, 4)), np.ones((1, 1)))
