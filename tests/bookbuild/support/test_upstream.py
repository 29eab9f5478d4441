"""A library that no longer works as the build assumes stops the build."""

import re

import pytest

from bookbuild.support.files import CODE, ROOT
from tiny_book import FIGURE, Book, cell

# Each change makes our side miss, as a change in the library would.
MISMATCHES = [
    ("running/execution.py", '{".md": reader}', '{".mdx": reader}', "myst-nb"),
    ("running/execution.py", '"nb_element"', '"element"', "myst-nb"),
    ("site/theme.py", '== "sphinx_thebe"', '== "thebe"', "sphinx_thebe"),
    ("site/theme.py", '"mystnb."', '"myst_nb."', "myst_nb"),
    ("site/theme.py", '"<img "', '"<picture "', "Docutils"),
    ("site/fonts.py", ":before,?", "::before,?", "Font Awesome"),
    ("site/templates/layout.html", "extrahead", "head_end", "extrahead"),
    ("site/templates/layout.html", "docs_navbar", "navbar", "layout.html"),
    ("notebooks/builder.py", "def get_relative_uri", "def unused", "links"),
]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("book"))
    book.append("book/two.md", cell(FIGURE))
    return book


@pytest.mark.parametrize(("module", "old", "new", "named"), MISMATCHES)
def test_a_mismatch_fails_loudly(book, module, old, new, named):
    name = f"code/bookbuild/{module}"
    good = book.read(name)
    book.replace(name, old, new)
    try:
        log = book.fail()
    finally:
        book.write(name, good)
    assert re.search(f"{named}.*docs/upgrading.md", log)


def test_the_checklist_names_every_module_that_makes_an_assumption():
    checklist = (ROOT / "docs" / "upgrading.md").read_text("utf-8")
    modules = [
        path.relative_to(CODE / "bookbuild").as_posix()
        for path in CODE.glob("bookbuild/**/*.py")
        if "support.upstream import" in path.read_text("utf-8")
    ]
    assert len(modules) > 4
    assert [name for name in modules if f"`{name}`" not in checklist] == []
