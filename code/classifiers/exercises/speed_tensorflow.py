"""The checker for chapter 10's TensorFlow exercise."""

import numpy as np

import classifiers.tensorflow  # noqa: F401  (It quiets TensorFlow.)
from classifiers.exercises.cases import Draw, draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
)

# isort: split
import tensorflow as tf


@checker
def check_trace_once(trace_once: Function) -> None:
    """One trace that serves every number of rows."""
    for draw in draws(1):
        _try_function(trace_once, draw)


def _try_function(trace_once: Function, draw: Draw) -> None:
    columns, shift, runs = draw.count(), draw.number(), []

    @tf.autograph.experimental.do_not_convert
    def shifted(X: tf.Tensor) -> tf.Tensor:
        runs.append(tf.executing_eagerly())
        return X + shift

    traced = attempt(trace_once, function=shifted, columns=columns)
    sizes = draw.rng.permutation(3) + draw.count()
    # With only three calls for each trace, TensorFlow would warn of retracing.
    for rows in [*sizes, sizes[0]]:
        X = draw.numbers(rows, columns).astype(np.float32)
        expect(traced, {"X": X}, X + shift, tolerance=1e-4)
    if any(runs):
        raise Wrong("The function still runs eagerly: use tf.function.")
    if len(runs) > 1:
        raise Wrong(
            f"Three sizes of batch made {len(runs)} traces. Give it an "
            "input_signature that leaves the number of rows open."
        )
