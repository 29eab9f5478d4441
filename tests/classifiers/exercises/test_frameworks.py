import numpy as np
import torch

from chapter_exercises import accepts, rejects
from classifiers.exercises.frameworks import (
    check_first_disagreement,
    check_to_theta,
)
from classifiers.exercises.frameworks_pytorch import check_load_dense
from classifiers.exercises.frameworks_tensorflow import check_prepare

# isort: split
import keras


def test_to_theta():
    def flatten(order, choose=lambda arrays: arrays):
        return lambda arrays: np.hstack(
            [array.flatten(order) for array in choose(arrays)]
        )

    check = check_to_theta
    accepts(check, flatten("F"))
    rejects(check, flatten("C"), "does not transpose")
    rejects(check, flatten("F", lambda a: a[::2]), "leaves out the biases")
    rejects(check, flatten("F", lambda a: a[::2] + a[1::2]), "follow its own")


def test_first_disagreement():
    def first(differ, otherwise=-1):
        return lambda ours, theirs, tolerance: next(
            iter(np.flatnonzero(differ(ours - theirs, tolerance))), otherwise
        )

    check = check_first_disagreement
    accepts(check, first(lambda d, t: np.isnan(d) | (abs(d) > t)))
    rejects(check, first(lambda d, t: abs(d) > t), "NaN")
    rejects(check, first(lambda d, t: d > t), "Either run")
    rejects(check, first(lambda d, t: abs(d) >= t), "equal to the tolerance")
    rejects(check, first(lambda d, t: abs(d) > t, 0), "give -1")


def test_load_dense():
    def by_name(turn):
        return lambda layer, kernel, bias: layer.load_state_dict(
            {"weight": torch.tensor(turn(kernel)), "bias": torch.tensor(bias)}
        )

    def replace(layer, kernel, bias):
        layer.weight = torch.nn.Parameter(torch.tensor(kernel.T))
        layer.bias = torch.nn.Parameter(torch.tensor(bias))

    def freeze(layer, kernel, bias):
        by_name(np.transpose)(layer.requires_grad_(False), kernel, bias)

    accepts(check_load_dense, by_name(np.transpose))
    rejects(check_load_dense, by_name(np.array), "does not transpose")
    rejects(check_load_dense, replace, "replaces the parameters")
    rejects(check_load_dense, freeze, "freezes")


def test_prepare():
    def sparse(labels, logits):
        return keras.ops.sparse_categorical_crossentropy(labels, logits, True)

    def compiling(optimizer=None, loss=sparse):
        optimizer = optimizer or keras.optimizers.SGD(0.05, 0.8)
        return lambda model: model.compile(optimizer, loss)

    check = check_prepare
    accepts(check, compiling())
    rejects(check, compiling("adam"), "Keras's SGD")
    rejects(check, compiling("sgd"), "learning_rate is 0.01")
    rejects(check, compiling(keras.optimizers.SGD(0.05)), "momentum is 0")
    rejects(check, compiling(loss="categorical_crossentropy"), "sparse")
    by_name = compiling(loss="sparse_categorical_crossentropy")
    rejects(check, by_name, "from_logits=True")
