"""The checker for chapter 5's TensorFlow exercise."""

import numpy as np

import classifiers.tensorflow  # noqa: F401  (It quiets TensorFlow.)
from classifiers.arrays import Array
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import Function, checker, expect

# isort: split
import tensorflow as tf


@checker
def check_descend(descend: Function) -> None:
    """One step of plain gradient descent on a list of variables."""

    def values_after(theta: list[Array], rate: float) -> tuple[Array, ...]:
        variables = [tf.Variable(value, dtype=tf.float32) for value in theta]

        def loss() -> tf.Tensor:
            entries = tf.concat([tf.reshape(v, [-1]) for v in variables], 0)
            return tf.reduce_sum(entries**2) + tf.reduce_sum(entries) ** 2

        descend(loss, list(variables), rate)
        return tuple(variable.numpy() for variable in variables)

    the_loss = (
        "The loss here is the sum of the squares of all the entries, plus "
        "the square of their sum."
    )
    unchanged = (
        "The variables did not change. Use assign_sub: `v = v - step` only "
        "gives the name v to a new tensor."
    )
    in_turn = "Find all the gradients before changing any variable."
    w, b, rate = np.array([1.0, 3.0]), 1.0, 0.25
    dw, db = np.array([12.0, 16.0]), 12.0
    new_w, new_b = w - rate * dw, b - rate * db
    expect(
        values_after,
        {"theta": [w, b], "rate": rate},
        (new_w, new_b),
        {
            unchanged: (w, b),
            "It steps uphill.": (w + rate * dw, b + rate * db),
            "It forgets the learning rate.": (w - dw, b - db),
            "It updates only the first variable.": (new_w, b),
            "It assigns the step itself.": (rate * dw, rate * db),
            in_turn: (new_w, b - rate * 2 * (new_w.sum() + 2 * b)),
        },
        otherwise=the_loss,
        tolerance=1e-4,
    )
    for draw in draws(1):
        shapes = [(), (draw.count(),), (2, draw.count())]
        theta = [
            draw.numbers(*draw.choice(shapes)) for _ in range(draw.count())
        ]
        rate = draw.choice([0.01, 0.1, 0.3, 1.5])
        total = sum(np.sum(value) for value in theta)
        expect(
            values_after,
            {"theta": theta, "rate": rate},
            tuple(value - rate * 2 * (value + total) for value in theta),
            otherwise=the_loss,
            tolerance=1e-4 * max(1, draw.scale or 1),  # for 32-bit numbers
        )
