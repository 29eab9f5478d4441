"""The built PDF, read with Poppler and compared with the site."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from editions.contents import CHAPTERS, PAGES, TOC, article

WEBSITE_ONLY = {
    "book/playground": "Reading the panels",
    "book/progress": "My work",
    "book/appendix/api": "The package",
    "book/appendix/instructors": "For instructors",
}
PRINTED = [name for name in PAGES if name not in WEBSITE_ONLY]


def poppler(*command):
    run = subprocess.run(command, check=True, capture_output=True)
    return run.stdout.decode()


@pytest.fixture(scope="module")
def pdf(build):
    return build / "latex" / "drawing-the-line.pdf"


@pytest.fixture(scope="module")
def pages(pdf):
    text = poppler("pdftotext", "-layout", pdf, "-")
    return [re.sub(" +", " ", page) for page in text.split("\f")[:-1]]


@pytest.fixture(scope="module")
def labels(pdf):
    """The number and the page that TeX gave each label."""
    aux = pdf.with_suffix(".aux").read_text("utf-8")
    found = re.findall(r"\\newlabel\{(.*?)\}\{\{(.*?)\}\{(\w+)\}", aux)
    return {label: (number, page) for label, number, page in found}


def test_the_bookmarks_are_those_of_a_book(pdf):
    xml = poppler("pdftohtml", "-xml", "-i", "-stdout", "-l", "1", pdf)
    outline = ElementTree.fromstring(xml).find("outline")
    top = [item.text for item in outline.findall("item")]
    assert top[:2] == ["Contents", "Preface"]
    assert top[-4:] == [
        "Hints",
        "Answers and solutions",
        "Bibliography",
        "Index",
    ]
    captions = [part["caption"] for part in TOC["parts"] if "caption" in part]
    for title, caption in zip(top[2:-4], captions, strict=True):
        assert title.endswith(caption)


def test_four_pages_are_left_to_the_website(build, pages):
    lines = {line.strip() for page in pages for line in page.splitlines()}
    for name, heading in WEBSITE_ONLY.items():
        assert f"{heading}#" in article(build, name).text
        assert heading not in lines
    assert any("playground (on the website)" in line for line in lines)


def test_the_title_page_and_the_running_heads(pages):
    assert pages[0].split()[:3] == ["Drawing", "the", "Line"]
    heads = [page.strip().partition("\n")[0] for page in pages]
    assert any(re.fullmatch(r"\d+ Chapter 2 The perceptron", h) for h in heads)
    assert any(re.fullmatch(r"2\.\d+ \D+ \d+", head) for head in heads)


@pytest.mark.parametrize("name", PRINTED)
def test_numbers_are_the_sites(build, labels, name):
    page = article(build, name)
    for kind, holder, prefix in [
        (".section-number", "section", f"{name}:"),
        ("figure .caption-number", "figure", f"{name}:"),
        (".task-title > a:first-child", "div", f"{name}:"),
        (".equation-number", "div", f"equation:{name}:"),
    ]:
        for number in page.select(kind):
            label = number.find_parent(holder)["id"].removeprefix("equation-")
            shown = re.search(r"[\d.]*\d", number.text)[0]
            assert labels[prefix + label][0] == shown, label


@pytest.mark.parametrize("name", CHAPTERS)
def test_tasks_and_their_folds_point_to_each_other(build, labels, pages, name):
    # Page numbers leave out the front matter.
    hints = next(n for n, p in enumerate(pages) if p.split()[:1] == ["Hints"])
    front = hints + 1 - int(pages[hints].split()[-1])
    for fold in article(build, name).select("details.folded"):
        task = f"{name}:{fold.parent['id']}"
        heading, kind = fold.parent.h3.a.text, fold.summary.text
        here, back = int(labels[task][1]), int(labels[f"{task}:{kind}"][1])
        assert back > int(labels[f"{CHAPTERS[-1]}::doc"][1])
        nearby = "".join(pages[front + here - 1 : front + here + 2])
        assert f"{kind}, page {back}" in nearby.partition(heading)[2]
        assert re.search(
            rf"{heading} .*\s*.*page {here}\b", pages[front + back - 1]
        )


def test_defined_terms_are_in_the_index(pages):
    start = next(n for n, p in enumerate(pages) if p.split()[:1] == ["Index"])
    index = "".join(pages[start:])
    for term in "perceptron", "margin", "cross-validation":
        # Where it is defined, then the glossary.
        assert re.search(rf"\b{term}, \d+, \d+", index)


def test_the_index_explains_abbreviations(pages):
    index = "".join(pages[-12:])
    assert "SVM, see support vector machine" in index
    assert "Amdahl\N{RIGHT SINGLE QUOTATION MARK}s law, " in index


def test_figures_are_vectors(pdf, pages):
    page = next(n for n, p in enumerate(pages) if "Figure 2.1 The" in p)
    span = ["-f", str(page + 1), "-l", str(page + 1)]
    assert len(poppler("pdfimages", "-list", *span, pdf).splitlines()) == 2
    assert re.search(r"inputs.*activation\n", pages[page])


def test_no_heading_is_stranded_at_the_foot_of_a_page(build, pages):
    headings = {
        " ".join(heading.text.removesuffix("#").split())
        for name in PRINTED
        for heading in article(build, name).select("h2, h3, .listing-file")
    }
    for number, page in enumerate(pages, 1):
        if page.split()[:1] == ["PART"]:
            continue
        lines = [line.strip() for line in page.strip().splitlines()]
        # A chapter's first page has its number at the foot.
        last = [line for line in lines if line and not line.isdigit()][-1:]
        assert not headings.intersection(last), f"page {number} of the file"


def test_only_the_last_page_of_a_chapter_is_half_empty(pdf, tmp_path):
    poppler("pdftoppm", "-r", "20", "-gray", pdf, tmp_path / "page")
    # For each page, whether there is ink in each twentieth of an inch.
    ink = [
        (np.asarray(Image.open(file)) < 250).any(axis=1)
        for file in sorted(tmp_path.iterdir())
    ]
    has_running_head = [rows[:17].any() for rows in ink]
    half_empty = [
        number
        for number, rows in enumerate(ink[:-1], 1)
        if has_running_head[number] and not rows[102:184].any()
    ]
    assert half_empty == []


def test_the_published_site_offers_this_pdf(build):
    name = "drawing-the-line.pdf"
    offered = (build / "html" / name).read_bytes()
    assert offered == (build / "latex" / name).read_bytes()
    assert name in (build / "html/book/index.html").read_text("utf-8")
