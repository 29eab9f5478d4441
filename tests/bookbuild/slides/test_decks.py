"""A deck of a tiny book: what it takes from its chapter, and its faults."""

import pytest
from bs4 import BeautifulSoup

from tiny_book import FIGURE, Book, cell

DECK = "slides/01-one.md"
SLIDES = r"""# The first lecture

## A figure

```{take} fig-one
```

Twice the answer is {glue:text}`twice:,d`, or {glue:text}`twice`.

:::{notes}
Ask about the zigzag.
:::

## A derivation

```{take} eq-one
:steps:
```

+++

```{take} answers.answer
```

## A table and an output

```{take} table-one
:steps:
```

```{take} output-one
```
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("book"))
    book.append("book/one.md", cell(FIGURE))
    book.append("book/one.md", "$$\na &= b \\\\ &= c\n$$ (eq-one)\n")
    book.append("book/one.md", "\n(table-one)=\n| x |\n|-|\n| 7 |\n")
    book.append("book/one.md", "\n(output-one)=" + cell("print(6 * 7)"))
    book.replace("code/classifiers/answers.py", ":\n", ':\n    """Why."""\n')
    book.write(DECK, SLIDES)
    assert book.build() == {"one", "two"}
    return book


def slides(book):
    page = BeautifulSoup(book.site("slides/01-one.html"), "html.parser")
    return page.select(".slides > section")


def test_a_deck_shows_its_chapters_figure_equation_listing_and_number(book):
    opening, figure, derivation, others = slides(book)
    assert opening.h1.text == "The first lecture"
    assert "<svg" in book.site(f"slides/{figure.img['src']}")
    assert figure.img["alt"] == "A zigzag."
    assert figure.select_one(".figure-number").text == "Fig. 1.1"
    assert "2,468, or 2468" in figure.select_one(".slide-text").text
    assert figure.aside.text.strip() == "Ask about the zigzag."
    assert derivation.select_one(".steps .equation-number").text == "(1.1)"
    listing = derivation.select_one(".fragment pre").text
    assert listing == "def answer():\n    return 1234\n"
    assert others.select_one("table.steps td").text == "7"
    assert [pre.text for pre in others("pre")] == ["42\n"]
    assert 'href="../slides/01-one.html"' in book.site("book/one.html")


def test_a_deck_follows_its_chapter_and_runs_nothing_itself(book):
    book.replace("code/classifiers/answers.py", "1234", "4321")
    assert book.build() == {"one"}
    assert "8,642" in slides(book)[1].text
    book.append(DECK, "\n## One more\n")
    assert book.build() == set()
    assert len(slides(book)) == 5


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("fig-one", "fig-none", "01-one.md:5: book/one.md has nothing with"),
        ("`twice:", "`thrice:", "'thrice' not found"),
        ("## A derivation", "### Deeper", "a ## heading for each slide"),
    ],
)
def test_a_fault_in_a_deck_fails_the_build(book, old, new, message):
    book.write(DECK, SLIDES.replace(old, new))
    assert message in book.fail()


def test_a_deck_needs_a_chapter_and_leaves_no_page_when_deleted(book):
    (book.root / DECK).rename(book.root / "slides/01-none.md")
    assert "slides/01-none.md belongs to no chapter" in book.fail()
    (book.root / "slides/01-none.md").unlink()
    book.build()
    assert not list(book.root.glob("_build/html/slides/*.html"))
    assert "slides/" not in book.site("book/one.html")
