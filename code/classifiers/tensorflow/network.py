"""The V-layer network as a Keras model (chapter 9)."""

from collections.abc import Sequence

import keras

from classifiers.arrays import Array
from classifiers.network import Network
from classifiers.porting import activation_name


def build_model(
    sizes: Sequence[int], activation: str, dtype: str = "float32"
) -> keras.Sequential:
    """A model that turns X (B, N) into logits (B, M)."""
    N, *widths, M = map(int, sizes)
    model = keras.Sequential([keras.Input((N,), dtype=dtype)])
    for width in widths:
        model.add(keras.layers.Dense(width, activation, dtype=dtype))
    model.add(keras.layers.Dense(M, dtype=dtype))
    return model


def keras_weights(network: Network) -> list[Array]:
    """Views of W and b in Keras's order, with W transposed: (n_in, n_out)."""
    return [array for W, b in network.layers for array in (W.T, b)]


def to_keras(network: Network) -> keras.Sequential:
    """A model with a copy of the network's weights, in their precision."""
    dtype = network.theta.dtype.name
    model = build_model(network.sizes, activation_name(network), dtype)
    model.set_weights(keras_weights(network))
    return model


def copy_weights(model: keras.Model, network: Network) -> None:
    """Write the model's weights into a network of the same sizes."""
    weights = model.get_weights()
    sizes = (len(weights[0]), *map(len, weights[1::2]))
    if sizes != network.sizes:
        raise ValueError(f"the model has sizes {sizes}, not {network.sizes}")
    for view, array in zip(keras_weights(network), weights, strict=True):
        view[:] = array
