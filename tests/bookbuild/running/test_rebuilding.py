"""Whatever happened before it, a build ends as a clean one would."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
import zipfile

import pytest
from fontTools.ttLib import TTFont

from tiny_book import FIGURE, NOTEBOOKS, PDF, Book, cell


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path / "Léa's first book")


def pdf_text(path):
    return subprocess.check_output(["pdftotext", path, "-"], text=True)


def test_a_module_edit_reaches_all_three_editions(book):
    book.append("book/two.md", cell(FIGURE))
    assert book.build() == {"one", "two"}
    assert book.build(*PDF) == set()
    book.replace("code/classifiers/answers.py", "1234", "43210")

    assert book.build(*PDF) == {"one"}
    assert book.build() == set()
    assert book.build(*NOTEBOOKS) == set()
    for edition in [
        pdf_text(book.root / "_build/html/drawing-the-line.pdf"),
        book.text("one"),
        book.site("notebooks/01-one.ipynb"),
        book.read("_build/notebooks/01-one.ipynb"),
    ]:
        for shown in ["return 43210", "got 43210", "Twice that is 86420"]:
            assert shown in edition
    (wheel,) = book.root.glob("_build/html/notebooks/*.whl")
    assert b"43210" in zipfile.ZipFile(wheel).read("classifiers/answers.py")

    # A prose edit runs nothing, and the PDF no longer matches the site.
    assert "drawing-the-line.pdf" in book.site("book/two.html")
    book.replace("book/one.md", "Twice that", "Doubled, it")
    assert book.build() == set()
    assert "Doubled, it is 86420" in book.text("one")
    assert "Doubled, it is 86420" in book.site("notebooks/01-one.ipynb")
    assert "drawing-the-line.pdf" not in book.site("book/two.html")
    assert not list(book.root.glob("_build/html/*.pdf"))


def test_every_fault_fails_twice_and_names_its_cause(book):
    book.build()
    good = book.read("book/one.md")
    for fault, cause in [
        (cell("1 / 0"), "ZeroDivisionError"),
        (cell("assert answer() < 0", "remove-cell"), "AssertionError"),
        (cell("import warnings; warnings.warn('noisy')"), "noisy"),
        ("\n$\\nosuchmacro$\n", "nosuchmacro"),
        ("\n{glue:text}`never_kept`\n", "never_kept"),
        ("\n{ref}`no-such-label`\n", "no-such-label"),
    ]:
        book.write("book/one.md", good + fault)
        for _ in range(2):
            assert re.search(rf"(?s)one\.md:\d+.*{cause}", book.fail())
    book.write("book/one.md", good)
    book.build()


def test_an_edit_to_any_extension_is_noticed(book):
    book.append("book/two.md", "\nIn $\\R$.\n")
    book.build(*PDF)
    book.build()
    assert "drawing-the-line.pdf" in book.site("book/two.html")
    book.replace("code/bookbuild/markup/formulas.py", "mathbb{R}", "mathbb{Q}")
    book.build()
    assert "mathbb{Q}" in book.site("book/two.html")
    assert "mathbb{Q}" in book.site("notebooks/02-two.ipynb")
    assert "drawing-the-line.pdf" not in book.site("book/two.html")


def test_a_missing_program_is_named_before_any_chapter_runs(book):
    only_python = sysconfig.get_path("scripts")
    for arguments, advice in [([], "nodejs.org"), (PDF, "texlive-xetex")]:
        log = book.fail(*arguments, PATH=only_python)
        assert advice in log
        assert "ran book/" not in log


def test_a_link_follows_its_target_on_another_page(book):
    book.build()
    book.replace("book/one.md", "(ch-one)=", "(ch-first)=")
    for _ in range(2):
        assert re.search(r"two\.md:\d+.*ch-one", book.fail())
    book.replace("book/one.md", "(ch-first)=", "(ch-one)=")
    book.build()
    assert "This follows Chapter 1" in book.text("two")

    book.write("book/zero.md", "# Zero\n")
    book.replace(
        "_toc.yml", "file: book/one", "file: book/zero, file: book/one"
    )
    book.build()
    assert "This follows Chapter 2" in book.text("two")
    assert "[Chapter 2]" in book.site("notebooks/03-two.ipynb")


def test_a_renamed_chapter_leaves_nothing_behind(book):
    book.build()
    (book.root / "book/two.md").rename(book.root / "book/second.md")
    book.replace("_toc.yml", "book/two", "book/second")
    book.build()
    site = book.root / "_build/html"
    assert (site / "book/second.html").exists()
    assert not list(site.rglob("*two.*"))
    assert "two.html" not in book.site("book/one.html")
    assert "book/two" not in book.site("searchindex.js")
    names = [zipfile.ZipFile(each).namelist() for each in site.glob("*.zip")]
    assert "second" in str(names)
    assert "two" not in str(names)


@pytest.mark.parametrize(
    "moment", ["running 1 page", "reading sources", "writing output"]
)
def test_a_killed_build_comes_right(book, moment):
    book.build()
    book.replace("code/classifiers/answers.py", "1234", "43210")
    with book.start(PYTHONUNBUFFERED="1") as process:
        assert any(moment in line for line in process.stdout)
        process.kill()
    book.build()
    assert "got 43210" in book.text("one")
    assert "got 43210" in book.site("notebooks/01-one.ipynb")


def test_damaged_files_in_the_build_folder_come_right(book):
    book.build()
    for name in [
        "runs/book/one.run",
        ".doctrees/environment.pickle",
        ".doctrees/written-html.json",
    ]:
        path = book.root / "_build" / name
        path.write_bytes(path.read_bytes()[:100])
    assert book.build() == {"one"}
    assert "got 1234" in book.text("one")


def test_results_do_not_depend_on_the_number_of_workers(book):
    book.append("book/two.md", cell(FIGURE))
    outputs = []
    for workers in "12":
        shutil.rmtree(book.root / "_build", ignore_errors=True)
        assert book.build(*NOTEBOOKS, BOOK_WORKERS=workers) == {"one", "two"}
        entry = book.read("_build/runs/book/two.run").splitlines()[1]
        outputs.append(json.loads(entry)["outputs"])
    formats = outputs[0][1][1]["data"].keys()
    assert formats >= {"image/svg+xml", "application/pdf", "image/png"}
    assert outputs[0] == outputs[1]


def test_a_save_with_an_earlier_date_is_noticed(book):
    """So is one made while Sphinx reads the page, which it dates the same."""
    book.build()
    page = book.root / "book/two.md"
    date = page.stat().st_mtime_ns - 1000
    book.append("book/two.md", "A late sentence.\n")
    os.utime(page, ns=(date, date))
    book.build()
    assert "A late sentence." in book.text("two")


def test_mending_a_fault_rewrites_only_the_pages_it_touched(book):
    book.build()
    other = book.root / "_build/html/book/one.html"
    written = other.stat().st_mtime_ns
    good = book.read("book/two.md")
    for fault in "\n$\\nosuchmacro$\n", "\n{ref}`no-such-label`\n":
        book.write("book/two.md", good + fault)
        book.fail()
        book.write("book/two.md", good)
        book.build()
        assert not re.search("no-?such", book.site("book/two.html"))
    assert other.stat().st_mtime_ns == written


def test_a_new_symbol_reaches_the_math_fonts(book):
    def has_aleph():
        font = book.root / "_build/html/_static/fonts"
        font /= "BookMath_Main-Regular.woff2"
        return ord("\N{ALEF SYMBOL}") in TTFont(font).getBestCmap()

    book.build()
    assert not has_aleph()
    book.append("book/two.md", "\n$\\aleph$\n")
    book.build()
    assert has_aleph()
