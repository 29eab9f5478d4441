"""When two spellings mean the same value, or no value."""

import re
import unicodedata

#: These never name a class. The last line holds spreadsheets' errors.
GAPS = {
    *("", "?", "n/a", "n.a", "nan", "<na>", "nat", "\\n", "#n/a", "#nv"),
    *("#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
}

#: These mean "no value" among numbers, but a class may be called so.
MAYBE_GAPS = {"na", "none", "null", "nil", "missing", "-", "--", "–", "—"}

#: A whole number with a needless fraction. 1.000 may be a thousand.
POINT_ZERO = re.compile(r"([+-]?\d+)[.,](0|00|0{4,})")
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\u200b\ufeff]")
NOT_RAISED = re.compile("[^²³¹¼-¾⁰-₉⅐-⅞]+")
#: Units whose capitals matter: 5 MW is not 5 mW, and 5 kB is not 5 kb.
MEGA = re.compile(r"[\d.,]+ ?(M[A-Za-z]{0,2}|[kKGT]?B)")


def tidy(text: str) -> str:
    """The text without stray spaces, line breaks or invisible marks."""
    text = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    return " ".join(text.split())


def plain(text: str) -> str:
    """Wide digits and the like in their usual form. 10³ is not made 103."""
    if text.isascii():
        return text
    return NOT_RAISED.sub(lambda m: unicodedata.normalize("NFKC", m[0]), text)


def key(text: str, keep_case: bool = False) -> str:
    """What is left of a value when accidents of typing are removed."""
    text = plain(tidy(text)).rstrip(".")
    if whole := POINT_ZERO.fullmatch(text):
        return whole[1]
    return text if keep_case or MEGA.fullmatch(text) else text.casefold()


def name_key(name: str) -> str:
    """The same for "bill_length_mm" and "Bill length (mm)"."""
    return re.sub(r"[\s_.()\[\]-]", "", key(name)) or key(name)


def is_gap(text: str, missing: tuple[str, ...] = ()) -> bool:
    """Whether the text, met among numbers, stands for no value."""
    word = key(text)
    return word in GAPS or word in MAYBE_GAPS or word in map(key, missing)


def cell_text(cell: object) -> str:
    """A stored value as text that reads back as that value."""
    if not isinstance(cell, float):
        return str(cell).strip()
    # A spreadsheet stores the label 1 as 1.0, and shows 15 digits.
    text = f"{cell:.15g}"
    # A stored 1.234 is never a thousand, and 1.2340 cannot be taken for one.
    return text + "0" if re.fullmatch(r"-?[1-9]\d?\d?\.\d{3}", text) else text
