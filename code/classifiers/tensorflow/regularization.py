"""L2 regularization, dropout and early stopping in Keras (chapter 11)."""

from collections.abc import Sequence

import keras


def decayed_layer(
    units: int, activation: str | None, strength: float
) -> keras.layers.Dense:
    """A layer with an L2 penalty on its weights, which Keras calls the kernel.

    Model.fit adds the penalty to the loss. A loop of your own must add
    sum(model.losses) itself.
    """
    penalty = keras.regularizers.L2(strength / 2)  # L2 has no 1/2 of its own.
    return keras.layers.Dense(units, activation, kernel_regularizer=penalty)


def dropout_network(sizes: Sequence[int], p: float) -> keras.Sequential:
    """A ReLU network that drops hidden units when called with training=True.

    Model.fit calls it that way. A loop of your own must do so itself.
    """
    layers = [keras.Input((sizes[0],))]
    for width in sizes[1:-1]:
        layers += [keras.layers.Dense(width, "relu"), keras.layers.Dropout(p)]
    return keras.Sequential([*layers, keras.layers.Dense(sizes[-1])])


def early_stopping(patience: int) -> keras.callbacks.EarlyStopping:
    """For model.fit(..., validation_data=..., callbacks=[this])."""
    return keras.callbacks.EarlyStopping(
        monitor="val_loss",  # It includes any penalty on the weights.
        patience=patience,
        restore_best_weights=True,  # By default the last weights stay.
    )
