"""What a column's name says about its part in the folds."""

import re

import pandas as pd

from classifiers.tables.cells.columns import Column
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
#: A few words under these names are more often school subjects or browsers.
TWO_MEANINGS = {"subject", "client"}
WHO = re.compile(
    rf"{PERSON}|id|(full)?name|id({MEMBER})"
    rf"|({MEMBER})(id|no|nr|num|number|code|name|#)"
)
WHEN = re.compile(
    r"(date|day|week|month|year|yr|period|season|frame|step|t|time|timestamp"
    r"|ts|datetime|second|minute|hour)(id|no|nr|number|index|s|ms)?"
)
CYCLES = {"month": 12, "hour": 24, "minute": 60, "second": 60}
BIRTH = re.compile(r"birth|born|dob|geburt")


def says_who(name: str, column: Column) -> bool:
    """Whether a column says who each row is about."""
    if not WHO.fullmatch(name_key(name)):
        return False
    if column.kind == "text":  # A name is several words, but so is a subject.
        return name_key(name).endswith("name")
    given = column.values[column.values != NO_VALUE].dropna()
    # Three or four words are kinds of user, such as "new" and "returning".
    numbered = all(re.search(r"\d", str(value)) for value in given.unique())
    fewest = 3 if numbered else 30 if name_key(name) in TWO_MEANINGS else 5
    return not given.is_unique and given.nunique() >= fewest


def may_be_time(name: str) -> bool:
    """Whether a column of numbers may say when each row was recorded."""
    return WHEN.fullmatch(name_key(name)) is not None


def recurs(name: str, values: pd.Series) -> bool:
    """Whether these are times such as the hour, which new rows will share."""
    cycle = CYCLES.get(name_key(name))
    if cycle is None or values.dtype != float:
        return False
    return values.max() <= cycle and not values.is_monotonic_increasing


def is_birth(name: str) -> bool:
    """Whether a column of dates gives an age, not the time of a row."""
    return BIRTH.search(name_key(name)) is not None
