"""Read the assignments and their model solutions from the book's source."""

import re

from bookbuild.support.files import ROOT

PAGE = "book/appendix/instructors"
SOLUTIONS = ROOT / "solutions"
PYTHON = re.compile(r"^```python\n(.*?)\n```$", re.M | re.S)


def sections(kind: str) -> dict[str, str]:
    """The text under each label ``KIND-NAME`` of the page, by NAME."""
    page = (ROOT / f"{PAGE}.md").read_text("utf-8")
    pattern = rf"^\({kind}-(\S+)\)=\n(.*?)(?=^\(\S+\)=$|^## )"
    return dict(re.findall(pattern, page, re.M | re.S))


def solution(name: str) -> list[str]:
    """A model solution's text and code in turn, starting with text.

    The starter's set-up follows the title. It needs a variable SEED.
    """
    text = (SOLUTIONS / f"{name}.md").read_text("utf-8")
    title, _, rest = text.partition("\n\n")
    set_up = "\n\n".join(PYTHON.findall(sections("assignment")[name]))
    return [title, set_up, *PYTHON.split(rest)]
