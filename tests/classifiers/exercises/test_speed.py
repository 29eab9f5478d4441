import numpy as np
import torch

from chapter_exercises import accepts, rejects
from classifiers.exercises.speed import check_class_means, check_combine
from classifiers.exercises.speed_pytorch import check_accumulate
from classifiers.exercises.speed_tensorflow import check_trace_once

# isort: split
import tensorflow as tf


def test_class_means():
    def scattered(X, labels, classes):
        sums = np.zeros((classes, X.shape[1]))
        np.add.at(sums, labels, X)
        return sums / np.bincount(labels)[:, None]

    def once(X, labels, classes):
        sums = np.zeros((classes, X.shape[1]))
        sums[labels] += X
        return sums / np.bincount(labels)[:, None]

    def looped(X, labels, classes):
        return [X[labels == m].mean(axis=0) for m in range(classes)]

    def by_column(X, labels, classes):
        return np.eye(classes)[labels].T @ X / np.bincount(labels)

    accepts(check_class_means, scattered)
    rejects(check_class_means, once, "repeated index")
    rejects(check_class_means, looped, "Python loop")
    rejects(check_class_means, by_column, "each column")


def test_combine():
    accepts(check_combine, lambda g, n: np.repeat(g, n, axis=0).mean(axis=0))
    rejects(check_combine, lambda g, n: g.mean(axis=0), "every example")
    rejects(check_combine, lambda g, n: n @ g, "does not divide")
    rejects(check_combine, lambda g, n: np.average(g, 0, n), "NaN")


def test_accumulate():
    def parts(weight, clear="first", whole=False):
        def accumulate(model, X, labels, size):
            if clear == "first":
                model.zero_grad()
            for rows in torch.arange(len(X)).split(len(X) if whole else size):
                if clear == "each":
                    model.zero_grad()
                Z = model(X[rows])
                loss = torch.nn.functional.cross_entropy(Z, labels[rows])
                (weight(len(rows), len(X)) * loss).backward()

        return accumulate

    def fraction(rows, S):
        return rows / S

    check = check_accumulate
    accepts(check, parts(fraction))
    rejects(check, parts(lambda rows, S: 1), "micro-batches' means")
    rejects(check, parts(lambda rows, S: 1 / 3), "too much weight")
    rejects(check, parts(lambda rows, S: 4 / S), "as if it had")
    rejects(check, parts(fraction, clear="each"), "clears")
    rejects(check, parts(fraction, clear="never"), "old gradient")
    rejects(check, parts(fraction, whole=True), "10 rows")


def test_trace_once():
    def concrete(function, columns):
        matrix = tf.TensorSpec([None, columns])
        return tf.function(function).get_concrete_function(matrix)

    accepts(check_trace_once, concrete)
    rejects(check_trace_once, lambda f, _: f, "eagerly")
    rejects(check_trace_once, lambda f, _: tf.function(f), "3 traces")
