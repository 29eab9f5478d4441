"""Make Matplotlib's SVG lighter, and the same in every run."""

import re

DATE = re.compile(r"(?s)<metadata>.*?</metadata>\s*")
COORDINATES = re.compile(r' [dxy]="[^"]*"')
# A coordinate is in points, and a thousandth of a point cannot be seen.
FINE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")


def tidy(svg: str) -> str:
    """The picture without its date, and with coordinates to two decimals."""
    return COORDINATES.sub(
        lambda found: FINE_DIGITS.sub("", found[0]), DATE.sub("", svg)
    )
