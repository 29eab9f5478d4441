"""The convolutional layer, against PyTorch and its own properties."""

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

from classifiers.convolution import convolve
from classifiers.convolution_layer import (
    conv_forward,
    input_gradient,
    output_size,
    parameter_gradients,
)


def random_layer(seed):
    rng = np.random.default_rng(seed)
    S, C, F, k, stride = rng.integers(1, 5, 5).tolist()
    padding = int(rng.integers(4))
    H, W = rng.integers(max(1, k - 2 * padding), 10, 2)
    shapes = (S, C, H, W), (F, C, k, k), (F,)
    return *(rng.normal(size=shape) for shape in shapes), padding, stride


@pytest.mark.parametrize("seed", range(40))
def test_values_and_gradients_equal_pytorchs(seed):
    X, filters, b, padding, stride = random_layer(seed)
    leaves = [torch.tensor(a, requires_grad=True) for a in (X, filters, b)]
    expected = torch.conv2d(*leaves, stride=stride, padding=padding)
    delta = np.random.default_rng(seed).normal(size=expected.shape)
    expected.backward(torch.tensor(delta))

    A = conv_forward(X, filters, b, padding, stride)
    assert_allclose(A, expected.detach(), rtol=0, atol=1e-12, strict=True)
    k = filters.shape[-1]
    assert A.shape[2] == output_size(X.shape[2], k, padding, stride)
    layer = X, filters, delta, padding, stride
    ours = input_gradient(*layer), *parameter_gradients(*layer)
    for gradient, leaf in zip(ours, leaves, strict=True):
        assert_allclose(gradient, leaf.grad, rtol=0, atol=1e-12, strict=True)


def test_one_channel_is_chapter_15s_convolution():
    rng = np.random.default_rng(0)
    image, filters = rng.normal(size=(6, 7)), rng.normal(size=(4, 3, 3))
    A = conv_forward(image[None, None], filters[:, None], np.zeros(4))
    assert_allclose(A[0], convolve(image, filters))


@pytest.mark.parametrize("stride", [1, 2, 3])
def test_a_shift_by_the_stride_shifts_the_maps_by_one(stride):
    rng = np.random.default_rng(stride)
    X, filters = rng.normal(size=(2, 3, 9, 12)), rng.normal(size=(2, 3, 3, 3))
    A, moved = (
        conv_forward(images, filters, np.ones(2), stride=stride)
        for images in (X, X[..., stride:])
    )
    assert_allclose(moved, A[..., 1:])


def test_float32_stays_float32():
    X, filters, b = (a.astype(np.float32) for a in random_layer(0)[:3])
    A = conv_forward(X, filters, b, padding=2)
    layer = X, filters, A, 2
    arrays = A, input_gradient(*layer), *parameter_gradients(*layer)
    assert {a.dtype.name for a in arrays} == {"float32"}


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int16, np.int64])
def test_whole_numbers_do_not_overflow(dtype):
    top = 1 if dtype is bool else np.iinfo(dtype).max
    X = np.full((1, 1, 3, 3), top, dtype)
    filters = delta = np.full((1, 1, 2, 2), top, dtype)
    product = float(top) ** 2
    assert_allclose(conv_forward(X, filters, np.zeros(1, dtype)), 4 * product)
    dW, db = parameter_gradients(X, filters, delta)
    assert_allclose(dW, 4 * product)
    assert_allclose(db, 4.0 * top)
    uses = np.outer([1, 2, 1], [1, 2, 1])
    assert_allclose(input_gradient(X, filters, delta)[0, 0], uses * product)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": np.ones((5, 5))}, r"\(S, C, H, W\), not \(5, 5\)"),
        ({"X": np.ones((1, 5, 5, 2))}, r"\(F, 5, k, k\), not \(4, 2, 3, 3\)"),
        ({"X": np.ones((1, 2, 5, 2))}, "3 by 3 filter does not fit in 5 by 2"),
        ({"filters": np.ones((4, 2, 3, 2))}, r"\(F, 2, k, k\)"),
        ({"b": np.ones(1)}, r"b must have the shape \(4,\)"),
        ({"padding": -1}, "padding must be"),
        ({"stride": 0}, "stride must be"),
    ],
)
def test_bad_arguments_are_named(change, message):
    good = {"X": np.ones((1, 2, 5, 5)), "filters": np.ones((4, 2, 3, 3))}
    with pytest.raises(ValueError, match=message):
        conv_forward(**{**good, "b": np.ones(4), **change})


@pytest.mark.parametrize("gradient", [input_gradient, parameter_gradients])
def test_delta_must_have_the_shape_of_the_maps(gradient):
    with pytest.raises(ValueError, match=r"shape \(1, 1, 3, 3\), not"):
        gradient(np.ones((1, 1, 5, 5)), np.ones((1, 1, 3, 3)), np.ones((3, 3)))
