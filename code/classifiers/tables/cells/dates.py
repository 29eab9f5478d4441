"""Dates and times, as the day numbers that a spreadsheet gives them."""

import re

import pandas as pd

from classifiers.tables.messages import TableError, quote

MONTH = (
    r"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\.?"
)
ZONE = r"z|utc|gmt|(utc|gmt)?[+-]\d\d(:?\d\d)?|(utc|gmt)[+-]\d"
TIME = rf"\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?( ?({ZONE}))?"
EITHER_ORDER = r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b"
DAY = (
    rf"\d{{4}}[-/.]\d\d?[-/.]\d\d?|(19|20)\d\d[-/](0\d|1[012])|{EITHER_ORDER}"
    rf"|(\d\d?(st|nd|rd|th|\.)?[- ]?)?{MONTH},?[- ]?(\d\d){{1,2}}"
    rf"|{MONTH} \d\d?(st|nd|rd|th)?,? \d{{4}}"
)
DATE = re.compile(rf"([a-z]{{3,9}}, )?({DAY})(,?[ t]{TIME})?|{TIME}", re.I)

DAY_ZERO = "1899-12-30"
#: pandas would take 9:30 for today, GMT+1 for -01:00, and Jan-24 for a day.
REWRITES = {r"^(?=\d\d?:)": f"{DAY_ZERO} ", r"(?i)(utc|gmt)(?=[+-])": ""}
REWRITES |= {r"^(?=[A-Za-z]+-\d\d$)": "1-"}


def is_date(text: str) -> bool:
    """Whether the text is a date or a time of day, in any usual order."""
    return DATE.fullmatch(text) is not None


def read_dates(cells: pd.Series) -> pd.Series:
    """Days since `DAY_ZERO`, with NaN in each cell that holds no date."""
    texts = cells.drop_duplicates()
    pairs = texts.str.extract(f"^{EITHER_ORDER}").dropna().astype(int)
    day_first, month_first = (pairs[0] > 12).any(), (pairs[1] > 12).any()
    days = _days(texts, day_first)
    if len(pairs) and day_first == month_first:
        other = _days(texts, not day_first)
        if day_first or not days.rank().equals(other.rank()):
            line = (days != other)[pairs.index].idxmax()
            raise TableError(
                f"{quote(texts[line])} on line {line} of "
                f"{quote(str(cells.name))} could have the day or the month "
                "first; write the dates as 2024-12-31, or --drop the column"
            )
    return cells.map(dict(zip(texts, days, strict=True))).astype(float)


def _days(texts: pd.Series, day_first: bool) -> pd.Series:
    def reorder(date: re.Match) -> str:  # pandas is quickest with year first.
        m, d, y = date.group(2, 1, 3) if day_first else date.groups()
        return f"{y}-{m}-{d}" if len(y) == 4 else f"{m}/{d}/{y}"

    texts = texts.str.replace(f"^{EITHER_ORDER}", reorder, regex=True)
    texts = texts.where(texts.str.contains(r"\d.*\d"), "")
    texts = texts.replace(REWRITES, regex=True)
    times = pd.to_datetime(texts, format="mixed", utc=True, errors="coerce")
    return (times - pd.Timestamp(DAY_ZERO, tz="UTC")) / pd.Timedelta(days=1)
