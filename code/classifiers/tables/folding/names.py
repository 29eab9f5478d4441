"""What a column's name says about its part in the folds."""

import re

import pandas as pd

from classifiers.tables.cells.spelling import name_key
from classifiers.tables.cells.values import NO_VALUE

PERSON = (
    "patient|subject|subj|person|participant|individual|respondent|volunteer"
    "|speaker|writer|signer|user|customer|client|pid"
)
#: On its own, "family" or "animal" is more often a quantity or a category.
MEMBER = (
    f"{PERSON}|student|employee|player|member|author|child|animal|family"
    "|household|account|device|session"
)
WHO = re.compile(
    rf"{PERSON}|id|id({MEMBER})|({MEMBER})(id|no|nr|num|number|code|name|#)"
)
WHEN = re.compile(
    r"(date|day|week|month|year|yr|period|season|frame|step|t|time|timestamp"
    r"|datetime|second|minute|hour)(id|no|nr|number|index|s|ms)?"
)
BIRTH = re.compile(r"birth|born|dob|geburt")


def names_who(name: str, values: pd.Series) -> bool:
    """Whether the column says who each row is about, and some repeat."""
    given = values[values != NO_VALUE].dropna()
    if not WHO.fullmatch(name_key(name)) or given.is_unique:
        return False
    # Three or four words are kinds of user, such as "new" and "returning".
    numbered = all(re.search(r"\d", str(value)) for value in given.unique())
    return given.nunique() >= (3 if numbered else 5)


def may_be_time(name: str) -> bool:
    """Whether a column of numbers may say when each row was recorded."""
    return WHEN.fullmatch(name_key(name)) is not None


def is_birth(name: str) -> bool:
    """Whether a column of dates gives an age, not the time of a row."""
    return BIRTH.search(name_key(name)) is not None
