"""A course edition counts a missing chapter's numbers from its source."""

import re
from pathlib import Path

from bookbuild.course.references import labels
from editions.contents import CHAPTERS, article

ROOT = Path(__file__).parents[2]
NUMBERS = {
    "figure": ("figure[id]", ".caption-number"),
    "displaymath": (".equation[id]", ".equation-number"),
    "exercise": (".exercise", ".task-title > a"),
}


def test_the_counted_numbers_are_those_of_the_whole_book(build):
    for chapter, name in enumerate(CHAPTERS, start=1):
        page = article(build, name)
        shown = {
            block["id"].removeprefix("equation-"): (
                kind,
                re.findall(r"\d+\.\d+", block.select_one(number).text)[0],
            )
            for kind, (selector, number) in NUMBERS.items()
            for block in page.select(selector)
            if block.select_one(number)
        }
        counted = labels(ROOT / f"{name}.md", chapter)
        assert shown == {k: v for k, v in counted.items() if v[0] in NUMBERS}
