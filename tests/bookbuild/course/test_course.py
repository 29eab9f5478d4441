"""An edition of some chapters, on the site and on paper."""

import subprocess

import pytest

from tiny_book import FIGURE, PDF, Book, cell

ONE = """
A {dfn}`zigzag` turns.

$$ a = b $$ (eq-first)

$$ b = c $$ (eq-second)
""" + cell(FIGURE)
TWO = """
## A section

See {eq}`eq-second` and {numref}`fig-one`, in {ref}`that chapter <ch-one>`.

$$ c = d $$ (eq-own)

Ours is {eq}`eq-own`.
"""
GLOSSARY = "\n```{glossary}\nzigzag\n  A line that turns.\n```\n"
WORDS = [
    "This follows Chapter 1.",
    "See (1.2) and Figure 1.1, in that chapter.",
    "Ours is (2.1).",
]


def choose(book, chapters):
    setting = f"    course_chapters: {chapters}\n    language: en"
    book.replace("_config.yml", "    language: en", setting)


@pytest.fixture
def book(tmp_path):
    book = Book(tmp_path)
    book.append("book/one.md", ONE)
    book.append("book/two.md", TWO)
    book.append("book/appendix/bibliography.md", GLOSSARY)
    book.write("slides/01-one.md", "# A lecture\n")
    return book


def test_chapters_keep_their_numbers_and_the_others_leave_no_trace(book):
    book.build()
    whole = book.text("two")
    choose(book, [2])
    book.append("book/one.md", cell("1 / 0"))  # It no longer runs.
    book.build(*PDF)
    book.build()

    for words in WORDS:
        assert words in whole
        assert words in book.text("two")
    assert "A line that turns. Chapter 1" in book.text("appendix/bibliography")
    page = book.site("book/two.html")
    assert '<span class="section-number">2.1' in page
    assert "counter-set:part 2" in page
    assert "one.html" not in page
    html = book.root / "_build/html"
    assert [path for path in html.rglob("*one.*") if path.is_file()] == []
    assert (html / "notebooks/02-two.ipynb").exists()
    assert "Twice that" not in book.site("searchindex.js")

    pdf = book.root / "_build/latex/drawing-the-line.pdf"
    printed = subprocess.check_output(["pdftotext", pdf, "-"], text=True)
    printed = " ".join(printed.split())
    for words in [*WORDS, "2.1 A section", "II Second"]:
        assert words.lower() in printed.lower()
    assert "Twice that" not in printed


def test_an_unknown_chapter_or_label_is_still_refused(book):
    choose(book, [2, 9])
    assert "course_chapters has 9; choose from 1, 2" in book.fail()
    book.replace("_config.yml", "[2, 9]", "[2]")
    book.replace("book/two.md", "eq-second", "eq-third")
    assert "eq-third" in book.fail()
