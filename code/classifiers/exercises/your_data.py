"""Checkers for chapter 16."""

import numpy as np

from classifiers.arrays import Integers
from classifiers.exercises.cases import draws
from classifiers.exercises.checking import (
    Function,
    Wrong,
    as_numbers,
    attempt,
    checker,
    expect,
)
from classifiers.exercises.showing import given, show

#: Some share a first letter, and some are parts of others.
WORDS = ("ant", "ape", "bee", "beetle", "cat", "eel", "elephant", "grape")


@checker
def check_impute(impute: Function) -> None:
    """Test rows imputed with the training medians, then the indicators."""
    nan = np.nan
    training = np.array([[1, 10], [2, nan], [9, 20], [nan, 90]])
    test = np.array([[nan, 50], [7, nan], [0, 60]])
    missing = np.isnan(test)

    def filled(values: object) -> np.ndarray:
        return np.where(missing, np.asarray(values), test)

    def encoded(values: object) -> np.ndarray:
        return np.hstack([filled(values), missing])

    expect(
        impute,
        {"training": training, "test": test},
        encoded([2, 20]),
        {
            "It takes the medians from the test rows.": encoded([3.5, 55]),
            "It lets the test rows into the medians.": encoded([2, 50]),
            "It fills in the mean, not the median.": encoded([4, 40]),
            "It takes one median for all columns.": encoded(9.5),
            "np.median gives NaN here; use np.nanmedian.": encoded(nan),
            "It does not append the missing indicators.": filled([2, 20]),
            "It computes the indicators after imputing.": np.hstack(
                [filled([2, 20]), 0 * missing]
            ),
        },
    )
    expect(
        impute,
        {"training": np.array([[4.0], [nan], [8.0]]), "test": test[:1, :1]},
        np.array([[6, 1]]),
    )
    expect(
        impute,
        {"training": np.array([[4.0], [8.0]]), "test": np.array([[5.0]])},
        np.array([[5, 0]]),
        {"Give every column an indicator, even a complete one.": [[5]]},
    )
    for draw in draws():
        N = draw.count()
        training, test = (draw.numbers(draw.count(), N) for _ in range(2))
        for rows in (training, test):
            rows[draw.rng.random(rows.shape) < draw.choice([0.1, 0.5])] = nan
        # Every column keeps a training value, in some row.
        training[draw.labels(N, len(training)), range(N)] = draw.numbers(N)
        missing = np.isnan(test)
        right = encoded(np.nanmedian(training, axis=0))
        expect(impute, {"training": training, "test": test}, right)


@checker
def check_encode(encode: Function) -> None:
    """One-hot columns for the categories that training saw."""
    training = np.array(["red", "blue", "red", "green"])
    expect(
        encode,
        {"training": training, "test": np.array(["red", "blue", "red"])},
        np.array([[0, 0, 1], [1, 0, 0], [0, 0, 1]]),
        {
            "It takes the categories from the test rows.": np.array(
                [[0, 1], [1, 0], [0, 1]]
            ),
            "It numbers the categories; give each a column.": [2, 0, 2],
            "Put the categories in alphabetical order.": np.array(
                [[1, 0, 0], [0, 1, 0], [1, 0, 0]]
            ),
        },
    )
    unseen = "A category that training never saw gets a row of zeros"
    expect(
        encode,
        {"training": training, "test": np.array(["gray", "green"])},
        np.array([[0, 0, 0], [0, 1, 0]]),
        {
            f"{unseen}, not the first column.": [[1, 0, 0], [0, 1, 0]],
            f"{unseen}, not its neighbor's column.": [[0, 1, 0], [0, 1, 0]],
            f"{unseen}, not the last column.": [[0, 0, 1], [0, 1, 0]],
            f"{unseen}, not a new column.": [[0, 1, 0, 0], [0, 0, 1, 0]],
        },
    )
    for draw in draws():
        words = draw.rng.permutation(WORDS)[: draw.count(2)]
        # By way of a list, each array is only as wide as its longest word.
        training, test = (
            np.array(draw.rng.choice(words, draw.count()).tolist())
            for _ in range(2)
        )
        right = (test[:, None] == np.unique(training)).astype(int)
        expect(encode, {"training": training, "test": test}, right)


@checker
def check_group_folds(group_folds: Function) -> None:
    """Folds that keep each group whole, with equally many groups in each."""
    _try_folds(group_folds, np.array([4, 8, 4, 2, 6, 8, 8, 2]), 2)
    _try_folds(group_folds, np.array([9, 0, 3, 3, 30, 9, 12, 0, 6, 21]), 3)
    for draw in draws():
        folds = min(draw.count(2), 7)
        names = draw.rng.choice(100, draw.count(folds), replace=False)
        repeats = draw.rng.choice(names, draw.count(0))
        groups = draw.rng.permutation(np.concatenate([names, repeats]))
        _try_folds(group_folds, draw.choice([1, 10]) * groups, folds)


def _try_folds(group_folds: Function, groups: Integers, folds: int) -> None:
    """Raise `Wrong` unless the function gives one of the valid answers."""
    returned = attempt(group_folds, groups=groups, folds=folds)
    arguments = given({"groups": groups, "folds": folds})
    evidence = f"\nGiven {arguments}, it returned {show(returned)}."
    answer = as_numbers(returned)
    if answer is None or answer.shape != groups.shape:
        raise Wrong("It should return one fold for each row." + evidence)
    if not np.isin(answer, range(folds)).all():
        raise Wrong("Folds are numbered from 0 to folds - 1." + evidence)
    for group in groups:
        if len(set(answer[groups == group])) > 1:
            raise Wrong(f"Group {group} is in two folds or more." + evidence)
    sizes = [len(set(groups[answer == k])) for k in range(folds)]
    if max(sizes) - min(sizes) > 1:
        raise Wrong(
            f"The folds hold unequal numbers of groups, {show(sizes)}. They "
            f"may differ by at most one.{evidence}"
        )
