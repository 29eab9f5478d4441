"""Checkers for chapter 16."""

import numpy as np

from classifiers.exercises.checking import (
    Function,
    Wrong,
    attempt,
    checker,
    expect,
)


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
    expect(
        encode,
        {"training": training, "test": np.array(["gray", "green"])},
        np.array([[0, 0, 0], [0, 1, 0]]),
        otherwise="A category that training never saw gets a row of zeros.",
    )


@checker
def check_group_folds(group_folds: Function) -> None:
    """Folds that keep each group whole, with equally many groups in each."""
    for groups, folds in [
        (np.array([4, 8, 4, 2, 6, 8, 8, 2]), 2),
        (np.array([9, 0, 3, 3, 30, 9, 12, 0, 6, 21, 3, 30]), 3),
    ]:
        answer = np.asarray(attempt(group_folds, groups=groups, folds=folds))
        given = f"\nGiven groups = {groups} and folds = {folds}, "
        given += f"it returned {answer}."
        if answer.shape != groups.shape:
            raise Wrong("It should return one fold for each row." + given)
        if not np.isin(answer, range(folds)).all():
            raise Wrong("Folds are numbered from 0 to folds - 1." + given)
        for group in groups:
            if len(set(answer[groups == group])) > 1:
                raise Wrong(f"Group {group} is in two folds." + given)
        sizes = [len(set(groups[answer == k])) for k in range(folds)]
        if max(sizes) - min(sizes) > 1:
            raise Wrong("The folds hold unequal numbers of groups." + given)
