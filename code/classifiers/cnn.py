"""A small convolutional network and its forward pass (chapter 19)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from classifiers.activations import softmax
from classifiers.arrays import Array, Integers, Seed
from classifiers.convolution_layer import conv_forward, output_size
from classifiers.initialization import glorot, he
from classifiers.input_checks import check_count
from classifiers.pooling import max_pool

#: Pixels predicted at once, so that working memory does not grow with X.
CHUNK = 50_000


@dataclass
class CNN:
    """Convolutions with ReLU and pooling, then a fully connected layer."""

    image_shape: tuple[int, ...]  # (C, H, W)
    shapes: list[tuple[int, ...]]  # each (F, C, k, k), and last (M, n_in)
    padding: int
    theta: Array  # layer by layer, the weights and then the biases

    @property
    def layers(self) -> list[tuple[Array, Array]]:
        """Each layer's weights and biases, as views of theta."""
        layers, rest = [], self.theta
        for shape in self.shapes:
            W, rest = rest[: math.prod(shape)], rest[math.prod(shape) :]
            b, rest = rest[: shape[0]], rest[shape[0] :]
            layers.append((W.reshape(shape), b))
        return layers


def new_cnn(
    image_shape: Sequence[int],
    classes: int,
    channels: Sequence[int] = (8, 16),
    *,
    k: int = 5,
    padding: int = 0,
    seed: Seed = 0,
    dtype: DTypeLike = np.float32,
) -> CNN:
    """A CNN for images (C, H, W), with zero biases and random weights.

    `channels` gives the number of k by k filters in each convolutional layer.
    These get He initialization, and the last layer gets Glorot's. The defaults
    suit 28 by 28 pixels. For 8 by 8, pass ``k=3, padding=1``.
    """
    shapes = weight_shapes(image_shape, classes, channels, k, padding)
    rng = np.random.default_rng(seed)
    pieces = []
    for v, (n_out, *inputs) in enumerate(shapes):
        draw = he if v < len(channels) else glorot
        pieces += [draw(math.prod(inputs), n_out, rng), np.zeros(n_out)]
    theta = np.concatenate(pieces, axis=None, dtype=dtype)
    return CNN(tuple(image_shape), shapes, padding, theta)


def weight_shapes(
    image_shape: Sequence[int],
    classes: int,
    channels: Sequence[int],
    k: int,
    padding: int,
) -> list[tuple[int, ...]]:
    """The shape of each layer's weights, if the images are large enough."""
    if np.shape(image_shape) != (3,):
        raise ValueError(f"image_shape must be (C, H, W), not {image_shape}")
    for size in (*image_shape, *channels):
        check_count("each entry of image_shape and channels", size)
    check_count("classes", classes, least=2)
    check_count("k", k)
    check_count("padding", padding, least=0)
    C, H, W = image_shape
    shapes: list[tuple[int, ...]] = []
    for v, F in enumerate(channels, start=1):
        shapes.append((F, C, k, k))
        C, H, W = F, *(output_size(n, k, padding) // 2 for n in (H, W))
        if min(H, W) < 1:
            raise ValueError(
                f"nothing is left of an image {tuple(image_shape)} after "
                f"layer {v}; use fewer layers, a smaller k or more padding"
            )
    return [*shapes, (classes, C * H * W)]


def forward(cnn: CNN, X: Array) -> tuple[Array, list[Array], list[Array]]:
    """Logits (S, M) for X (S, C, H, W), layer inputs, and unpooled maps."""
    *convolutions, (W, b) = cnn.layers
    states, maps = [X], []
    for filters, biases in convolutions:
        A = conv_forward(states[-1], filters, biases, cnn.padding)
        maps.append(np.maximum(A, 0))
        states.append(max_pool(maps[-1]))
    return states[-1].reshape(len(X), -1) @ W.T + b, states, maps


def check_images(cnn: CNN, X: ArrayLike) -> Array:
    """X as an array (B, C, H, W) of finite numbers that the CNN can take."""
    X = np.asarray(X)
    if X.shape[1:] != cnn.image_shape or X.size == 0:
        C, H, W = cnn.image_shape
        raise ValueError(
            f"X must hold images with the shape (B, {C}, {H}, {W}), that is, "
            f"(example, channel, row, column), not {X.shape}"
        )
    if X.dtype.kind not in "biuf":
        raise ValueError(f"X must hold real numbers, not {X.dtype}")
    if not np.isfinite([X.min(), X.max()]).all():
        image = np.argwhere(~np.isfinite(X))[0, 0]
        raise ValueError(f"X[{image}] has a pixel that is not finite")
    return X


def logits(cnn: CNN, X: ArrayLike) -> Array:
    """The logits, shape (B, M), for any number of images (B, C, H, W)."""
    X = check_images(cnn, X)
    size = max(1, CHUNK // X[0].size)
    parts = (X[start : start + size] for start in range(0, len(X), size))
    dtype = cnn.theta.dtype
    return np.concatenate([forward(cnn, p.astype(dtype))[0] for p in parts])


def probabilities(cnn: CNN, X: ArrayLike) -> Array:
    """The class probabilities for each image, shape (B, M)."""
    return softmax(logits(cnn, X))


def predict(cnn: CNN, X: ArrayLike) -> Integers:
    """The most probable class for each image, shape (B,)."""
    return logits(cnn, X).argmax(axis=1)
