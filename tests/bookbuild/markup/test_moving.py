"""A figure that moves, from its cell to each edition."""

import subprocess

import nbformat
from bs4 import BeautifulSoup

from tiny_book import PDF, Book, cell

MOVING = """\
---
tags: [hide-input]
mystnb:
  figure:
    name: fig-slope
    caption: A line.
  image:
    alt: A line that turns.
---
from classifiers import plots

def draw(ax, slope, height):
    ax.plot([0, 1], [height, height + slope], gid=f"line-{slope}-{height}")
    return f"<b>It's</b> at {height + slope}."

plots.moving(
    draw,
    plots.Slider("slope", [1, 2], start=2),
    plots.Slider("<height>", [10, 20, 30]),
    stills=[(1, 10), (2, 30)],
);"""


def frames(book):
    return sorted((book.root / "_build/html/_frames").rglob("*.svg"))


def test_the_site_gets_every_frame_and_the_others_get_stills(tmp_path):
    book = Book(tmp_path)
    book.append("book/two.md", cell(MOVING))
    book.build(*PDF)
    book.build()

    page = BeautifulSoup(book.site("book/two.html"), "html.parser")
    figure = page.select_one("figure.moving")
    assert [label.text for label in figure("label")] == ["slope", "<height>"]
    assert [slider["value"] for slider in figure("input")] == ["1", "0"]
    assert figure.output.text == "<b>It's</b> at 12."
    assert "line-2-10" in book.site(f"book/{figure.img['src']}")
    controls = figure.select_one(".moving-controls")
    assert (
        controls.select(".frame-text > span")[2].text == "<b>It's</b> at 31."
    )
    assert "line-1-30" in book.site(f"book/{controls['data-frames']}2.svg")
    assert "website" not in figure.figcaption.text

    pointer = "A line. On the website, this figure has two sliders."
    text = book.site("notebooks/02-two.ipynb")
    assert pointer in text
    assert "<svg" not in text
    (ran,) = nbformat.reads(text, 4).cells[-2].outputs
    assert list(ran.data) == ["image/png"]
    pdf = book.root / "_build/latex/drawing-the-line.pdf"
    printed = subprocess.check_output(["pdftotext", pdf, "-"], text=True)
    assert pointer in printed
    assert "at 11." in printed
    assert "at 32." in printed
    assert "at 12." not in printed

    # Changed frames get a new address, and no old frame is left.
    old = frames(book)
    book.replace("book/two.md", "[10, 20, 30]", "[10, 30]")
    book.build()
    assert (len(old), len(frames(book))) == (6, 4)
    assert not set(old) & set(frames(book))
    (book.root / "book/two.md").rename(book.root / "book/three.md")
    book.replace("_toc.yml", "book/two", "book/three")
    book.build()
    assert {path.parts[-3] for path in frames(book)} == {"three"}


def test_a_fault_in_any_frame_fails_the_build(tmp_path):
    book = Book(tmp_path)
    broken = MOVING.replace("    return", "    1 / (height - 20)\n    return")
    book.append("book/two.md", cell(broken))
    assert "ZeroDivisionError" in book.fail()
    book.replace("book/two.md", "[10, 20, 30]", "range(10, 90)")
    assert "can have 150 frames, and this has 160" in book.fail()
