"""Numbers as people write them: 1,234.5 or 1.234,5 or $12k or 39 mm."""

import math
import re
from typing import NamedTuple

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

    @property
    def mark(self) -> str:
        """The only decimal mark that makes sense of the cell, or ""."""
        alone = math.isnan(self.point) != math.isnan(self.comma)
        return ("," if math.isnan(self.point) else ".") if alone else ""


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
    unit = key(parts["before"]) + key(f"1 {parts['after']}")[2:]
    return Numeral(_value(digits), _value(digits.translate(SWAP_MARKS)), unit)


def _value(digits: str) -> float:
    valid = NUMBER.fullmatch(digits)
    value = float(re.sub("[, ']", "", digits)) if valid else math.nan
    return value if abs(value) < LARGEST else math.nan
