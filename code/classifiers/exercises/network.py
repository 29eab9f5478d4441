"""Checkers for chapter 5's NumPy exercises."""

import numpy as np

from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
)


@checker
def check_count_parameters(count_parameters: Function) -> None:
    """The number of weights and biases in a network of given sizes."""
    expect(
        count_parameters,
        {"sizes": [4, 7, 3]},
        59,
        {
            "It counts the weights but not the biases.": 49,
            "It gives a bias to each input of a layer, not each unit.": 60,
            "It gives the inputs biases too.": 63,
            "It gives a layer one bias; each unit has its own.": 51,
            "It leaves out the last layer.": 35,
            "It counts the units, not their weights and biases.": 14,
        },
    )
    for sizes, right in [([2, 3], 9), ([3, 5, 4, 6, 2], 88)]:
        expect(
            count_parameters,
            {"sizes": sizes},
            right,
            otherwise="It must work for any number of layers.",
        )


@checker
def check_diamond(diamond: Function) -> None:
    """A hidden layer whose logit is positive where |x1| + |x2| < 1."""
    answer = attempt(diamond)
    try:
        W, b, w_last, b_last = (np.asarray(part, float) for part in answer)
    except (TypeError, ValueError):
        raise Wrong("It should return W, b, w_last and b_last.") from None
    shapes = W.shape, b.shape, w_last.shape, b_last.shape
    if shapes != ((b.size, 2), (b.size,), (b.size,), ()):
        raise Wrong(
            "With n hidden units the shapes must be (n, 2), (n,), (n,) and "
            f"a single number, not {shapes}."
        )
    ticks = np.linspace(-2, 2, 81) + 0.013  # so that none is on the edge
    X = np.array([(x1, x2 + 0.004) for x1 in ticks for x2 in ticks])
    inside = np.abs(X).sum(axis=1) < 1
    positive = np.maximum(0, X @ W.T + b) @ w_last + b_last > 0
    if (positive != inside).all():
        raise Wrong("The sign is reversed: the logit must be positive inside.")
    if (positive != inside).any():
        row = (positive != inside).argmax()
        raise Wrong(
            f"The point ({X[row, 0]:.2f}, {X[row, 1]:.2f}) is "
            f"{'inside' if inside[row] else 'outside'} the diamond, but its "
            f"logit is {'positive' if positive[row] else 'not positive'}."
        )


@checker
def check_shuffled_batches(shuffled_batches: Function) -> None:
    """One epoch's batches of examples, each with its own label."""
    X, labels = np.arange(46.0).reshape(23, 2), np.arange(23)

    def epoch(X: np.ndarray, labels: np.ndarray, size: int, seed: int) -> list:
        answer = shuffled_batches(X, labels, size, np.random.default_rng(seed))
        return answer and list(answer)

    orders = []
    for seed in (0, 1):
        batches = attempt(epoch, X=X, labels=labels, size=5, seed=seed)
        try:
            sizes = [len(names) for _, names in batches]
            rows, order = map(np.concatenate, zip(*batches, strict=True))
        except (TypeError, ValueError):
            raise Wrong("It should return a list of (X, labels).") from None
        if sizes == [5] * 4:
            raise Wrong("It drops the examples of the short last batch.")
        if sizes != [5, 5, 5, 5, 3]:
            raise Wrong(f"23 examples in fives came out as {sizes}.")
        if not np.array_equal(np.sort(order), labels):
            raise Wrong("An epoch must use every example exactly once.")
        if not np.array_equal(rows, X[order.astype(int)]):
            raise Wrong("Rows have lost their labels: use one order for both.")
        orders.append(order)
    if np.array_equal(orders[0], orders[1]):
        raise Wrong("The order is always the same: shuffle with rng.")
    if set(orders[0][:5]) == set(orders[1][:5]):
        raise Wrong("Shuffle before cutting, so that the batches change.")
