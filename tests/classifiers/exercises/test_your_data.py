import numpy as np
import pytest
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.model_selection import GroupKFold
from sklearn.pipeline import make_union
from sklearn.preprocessing import OneHotEncoder

from chapter_exercises import accepts, rejects
from classifiers.exercises.your_data import (
    check_encode,
    check_group_folds,
    check_impute,
)


def test_scikit_learns_answers_are_accepted():
    def impute(training, test):
        imputer = make_union(
            SimpleImputer(strategy="median"), MissingIndicator(features="all")
        )
        return imputer.fit(training).transform(test)

    def encode(training, test):
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
        return encoder.fit(training[:, None]).transform(test[:, None])

    def group_folds(groups, folds):
        splitter = GroupKFold(folds, shuffle=True, random_state=0)
        answer = np.empty(len(groups), int)
        for k, (_, held) in enumerate(splitter.split(groups, groups=groups)):
            answer[held] = k
        return answer

    accepts(check_impute, impute)
    accepts(check_encode, encode)
    accepts(check_group_folds, group_folds)


@pytest.mark.parametrize(
    ("fill", "diagnosis"),
    [
        (lambda a, b: np.nanmedian(b, axis=0), "from the test rows"),
        (lambda a, b: np.nanmedian(np.r_[a, b], axis=0), "lets the test"),
        (lambda a, b: np.nanmean(a, axis=0), "the mean"),
        (lambda a, b: np.nanmedian(a), "one median"),
        (lambda a, b: np.median(a, axis=0), "np.nanmedian"),
    ],
)
def test_wrong_imputations(fill, diagnosis):
    def impute(training, test):
        gaps = np.isnan(test)
        return np.c_[np.where(gaps, fill(training, test), test), gaps]

    rejects(check_impute, impute, diagnosis)


@pytest.mark.parametrize(
    ("encode", "diagnosis"),
    [
        (lambda a, b: b[:, None] == np.unique(b), "from the test rows"),
        (lambda a, b: np.unique(a).searchsorted(b), "numbers the categories"),
        (lambda a, b: np.eye(3)[np.unique(a).searchsorted(b)], "never saw"),
    ],
)
def test_wrong_encodings(encode, diagnosis):
    rejects(check_encode, encode, diagnosis)


@pytest.mark.parametrize(
    ("group_folds", "diagnosis"),
    [
        (lambda groups, folds: np.arange(len(groups)) % folds, "two folds"),
        (lambda groups, folds: groups % folds, "unequal"),
        (lambda groups, folds: groups, "from 0"),
        (lambda groups, folds: np.unique(groups) % folds, "each row"),
    ],
)
def test_wrong_folds(group_folds, diagnosis):
    rejects(check_group_folds, group_folds, diagnosis)
