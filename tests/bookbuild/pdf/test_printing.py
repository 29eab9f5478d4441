"""The PDF of a tiny book, and editions with the solutions left out."""

import os
import shutil
import subprocess
import zipfile

from bookbuild.pdf.breaks import unbroken_brackets
from bookbuild.pdf.tables import LINE, column_widths
from bookbuild.pdf.typesetting import faults
from bookbuild.tex import DEBIAN_PACKAGES
from tiny_book import PDF, Book, cell

FULL_LINE = "total = " + " + ".join(["1000"] * 10) + " + 1"
TABS = "".join(
    f":::{{tab-item}} {name}\nWritten in {name}.\n:::\n"
    for name in ["NumPy", "PyTorch", "TensorFlow"]
)
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2]);"
EXERCISE = f"""
```{{exercise-start}} Guess
:label: ex-guess
```

:::{{hint}}
Stripes.
:::

```{{solution-start}}
```

It is a zebra.
{cell("print('qua' + 'gga')  # zebra")}
{cell(PLOT)}
```{{exercise-end}}
```
"""


def printed(book):
    pdf = book.root / "_build/latex/drawing-the-line.pdf"
    command = ["pdftotext", "-layout", pdf, "-"]
    return subprocess.check_output(command, encoding="utf-8")


def test_what_the_site_folds_is_placed_for_paper(tmp_path):
    book = Book(tmp_path / "é book")
    book.append("book/one.md", "\nTry {numref}`ex-guess`.\n")
    book.append(
        "book/two.md",
        cell(FULL_LINE)
        + cell("print('sho' + 'wn')  # hidden", "hide-input")
        + f"::::{{tab-set}}\n{TABS}::::\n{EXERCISE}",
    )
    no_node = tmp_path / "bin"
    no_node.mkdir()
    for name in "node", "npm":
        (no_node / name).symlink_to(shutil.which("false"))
    book.build(*PDF, PATH=f"{no_node}{os.pathsep}{os.environ['PATH']}")
    text = printed(book)
    assert len(FULL_LINE) == 79
    assert FULL_LINE in text
    assert "shown" in text
    assert "hidden" not in text
    assert text.count("Written in") == 3
    assert "(Rosenblatt, 1958)" in text
    assert "Try Exercise 2.1" in text
    order = ["Hint, page", "Stripes", "zebra", "quagga", "Rosenblatt, Frank"]
    assert sorted(order, key=text.index) == order


def test_a_page_can_be_left_to_the_website_or_stand_between_parts(tmp_path):
    book = Book(tmp_path)
    book.set("baseurl", "https://example.org/book/")
    book.replace(
        "_toc.yml",
        "  - caption: Second",
        "  - chapters: [file: book/pause, file: book/toy]\n"
        "  - caption: Second",
    )
    book.write("book/pause.md", "# Pause\n\nTry {ref}`the toy <toy>`.\n")
    book.write(
        "book/toy.md", "---\nwebsite_only: true\n---\n(toy)=\n# Yo-yo\n"
    )
    book.build(*PDF)
    text = " ".join(printed(book).split())
    assert "Yo-yo" not in text
    assert "Pause Try the toy (on the website)." in text
    assert "CHAPTER 2 Two" in text
    tex = book.read("_build/latex/drawing-the-line.tex")
    assert r"\sphinxhref{https://example.org/book/book/toy.html\#toy}" in tex


def test_faults_in_print_fail_the_build_and_name_their_place(tmp_path):
    book = Book(tmp_path)
    bad = {
        "runs over the margin": "$$ " + " + ".join("x" * 60) + " $$\n",
        "glyph is missing": "A snowman, ☃.\n",
        "reference is unresolved": "See $\\ref{nowhere}$.\n",
    }
    lines = {}
    for meaning, text in bad.items():
        book.append("book/index.md", "\nSome text.\n\n")
        lines[meaning] = book.read("book/index.md").count("\n") + 1
        book.append("book/index.md", text)
    html = "from IPython.display import HTML\nHTML('<canvas></canvas>')"
    book.append("book/one.md", cell(html))
    log = book.fail("--builder", "latex")
    for meaning, line in lines.items():
        (report,) = [row for row in log.splitlines() if meaning in row]
        assert f"index.md:{line}:" in report
    (report,) = [row for row in log.splitlines() if "of a figure" in row]
    assert "one.md" in report


def test_without_tex_the_build_prints_the_install_line(tmp_path):
    book = Book(tmp_path)
    build = book.start(*PDF, PATH=str(tmp_path))
    assert DEBIAN_PACKAGES in build.communicate()[0]
    assert build.returncode


def test_solutions_can_be_left_out_of_every_edition(tmp_path):
    book = Book(tmp_path)
    book.append("book/two.md", EXERCISE)
    book.build()
    assert "zebra" in book.site("searchindex.js")
    (figure,) = (tmp_path / "_build/html/_images").iterdir()

    book.append("_config.yml", "    show_solutions: false\n")
    book.build(*PDF)
    book.build()
    assert not figure.exists()
    assert "This follows" in book.site("searchindex.js")
    published = {"the PDF": printed(book).encode()}
    for file in (tmp_path / "_build/html").rglob("*"):
        if file.suffix == ".zip" and file.stem != "python_stdlib":
            with zipfile.ZipFile(file) as archive:
                published |= {n: archive.read(n) for n in archive.namelist()}
        elif file.is_file() and "_static" not in file.parts:
            published[str(file)] = file.read_bytes()
    assert sum(b"Stripes" in data for data in published.values()) >= 4
    for name, data in published.items():
        assert b"zebra" not in data, name
        assert b"quagga" not in data, name


def test_code_leaves_four_lines_or_more_on_each_page(tmp_path):
    book = Book(tmp_path)
    lengths = [7, 9, 11, 8, 13, 6, 10] * 6
    for block, length in enumerate(lengths):
        code = f"block{block}x\n" * length
        book.append("book/two.md", f"\nLead{block}x:\n\n```text\n{code}```\n")
    book.build(*PDF)
    pages = printed(book).split("\f")
    splits = 0
    for block, length in enumerate(lengths):
        parts = [page for page in pages if f"block{block}x" in page]
        counts = [page.count(f"block{block}x") for page in parts]
        assert sum(counts) == length
        assert min(counts) >= 4
        assert f"Lead{block}x:" in parts[0]
        splits += len(parts) > 1
    assert splits


def test_a_formula_breaks_only_outside_its_parentheses():
    formula = r"a + f(b - \left[c\right] \mid d) = e"
    expected = r"a + f(b -\nobreak  \left[c\right] \mid\nobreak  d) = e"
    assert unbroken_brackets(formula) == expected


def test_a_fault_is_blamed_on_the_last_place_before_it():
    log = "Place: a.md:3\nUnderfull \\hbox\nPlace: b.md:7\n! Missing $\n"
    assert list(faults(log)) == ["b.md:7: in the PDF, bad TeX: ! Missing $"]


def test_a_wide_table_wraps_its_prose_and_not_its_symbols():
    symbols, prose = [[12], [3]], [[7], [5] * 40]
    assert column_widths([symbols, symbols]) is None
    narrow, wide = column_widths([symbols, prose])
    assert narrow > 12
    assert narrow + wide == LINE
