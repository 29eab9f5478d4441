"""Numbers as people write them: 1,234.5 or 1.234,5 or $12k or 39 mm."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from classifiers.arrays import Array
from classifiers.tables.cells.spelling import key, plain

#: With a decimal point, and perhaps commas, spaces or ' between thousands.
NUMBER = re.compile(
    r"[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}((,\d\d)*(,\d{3})+|([ ']\d{3})+))"
    r"(\.\d*)?([eE][+-]?\d+)?"
)
WITH_UNIT = re.compile(
    r"(?P<sign>[+-]?)(?P<before>[A-Z]{0,2}[$€£¥₹]|(USD|EUR|GBP|CHF) |) ?"
    r"(?P<digits>[+-]?[\d.,]([\d.,' ]*\d)?([eE][+-]?\d+)?)"
    r"(?P<kilo>[kK]\b(?!/))? ?"
    r"(?P<after>[$€£¥₹%‰]|°?[^\W\d]{1,8}[23]?(/[^\W\d]{1,4}[23]?)?|°|)"
)
#: Accountants write a negative amount as ($12) or $(12).
OWED = re.compile(r"([$€£¥₹]?) ?\((.*)\)")
PLAIN = re.compile(r"-?\d{1,30}(\.(\d\d?|\d{4,}))?")
SWAP_MARKS = str.maketrans(".,", ",.")
LOOKALIKES = str.maketrans("−’", "-'")

#: Beyond this size, a number's square is no longer safe to add up.
LARGEST = 1e100


class Numeral(NamedTuple):
    """A cell's value under each decimal mark, NaN where it makes no sense."""

    point: float
    comma: float
    unit: str = ""

    @property
    def is_number(self) -> bool:
        """Whether either mark makes sense of the cell."""
        return not (math.isnan(self.point) and math.isnan(self.comma))


class Numerals(NamedTuple):
    """The same for many cells, as an array for each part."""

    point: Array
    comma: Array
    units: np.ndarray

    @classmethod
    def read(cls, texts: Iterable[str]) -> Self:
        """Read each text both ways."""
        parts = [("point", float), ("comma", float), ("unit", object)]
        found = np.fromiter(map(read_numeral, texts), parts)
        return cls(found["point"], found["comma"], found["unit"])

    @property
    def votes(self) -> Counter[str]:
        """For each decimal mark, the cells that only it makes sense of."""
        point, comma = ~np.isnan(self.point), ~np.isnan(self.comma)
        alone = {".": point & ~comma, ",": comma & ~point}
        return Counter({mark: int(it.sum()) for mark, it in alone.items()})


def read_numeral(text: str) -> Numeral:
    """Read a cell both ways: "1.234" is 1.234 or 1234, "1.5" only 1.5."""
    if PLAIN.fullmatch(text):  # Most cells; the rest would do, more slowly.
        value = float(text)
        return Numeral(value, math.nan if "." in text else value)
    text = plain(text).translate(LOOKALIKES)
    if owed := OWED.fullmatch(text):
        text = "-" + owed[1] + owed[2]
    parts = WITH_UNIT.fullmatch(text.removesuffix("."))
    if not parts or parts["after"][:1].isnumeric():  # as in 10³ and 1½
        return Numeral(math.nan, math.nan)
    digits = parts["sign"] + parts["digits"] + ("e3" if parts["kilo"] else "")
    unit = _unit(parts["before"], parts["after"])
    return Numeral(_value(digits), _value(digits.translate(SWAP_MARKS)), unit)


@lru_cache  # A column repeats its unit in every row.
def _unit(before: str, after: str) -> str:
    return key(before) + key(f"1 {after}")[2:]


def _value(digits: str) -> float:
    valid = NUMBER.fullmatch(digits)
    value = float(re.sub("[, ']", "", digits)) if valid else math.nan
    return value if abs(value) < LARGEST else math.nan
