"""Labs, "My work" and the archive of figures follow their sources."""

import zipfile

from tiny_book import FIGURE, Book, cell

EXERCISE = (
    "```{exercise-start} Double\n:label: ex-double\n```\n\n"
    "Double the point in {numref}`fig-one`.\n"
    + cell(
        "from classifiers.answers import check\n"
        "def double(x): ...\ncheck(double)",
        "starter",
    )
    + ":::{hint}\nAdd.\n:::\n\n```{solution-start}\n```\n\nA secret.\n"
    + cell("def double(x): return x + x\ncheck(double)")
    + cell("plt.plot(double(matrix[0]));")
    + "```{exercise-end}\n```\n"
)
CHECKER = "def check(function):\n    print('Correct.')\n"


def test_each_follows_an_edit_and_holds_no_solution(tmp_path):
    book = Book(tmp_path)
    archive = tmp_path / "_build/html/drawing-the-line-figures.zip"

    def figures():
        with zipfile.ZipFile(archive) as packed:
            names = packed.namelist()
            return {n.rpartition("/")[2]: packed.read(n) for n in names}

    book.append("book/two.md", cell(FIGURE) + EXERCISE)
    book.append("code/classifiers/answers.py", CHECKER)
    book.append("book/index.md", "\n```{progress}\n```\n")
    book.build()
    first, written = figures(), archive.stat().st_mtime_ns
    assert set(first) == {"README.txt", "02-01-one.svg", "02-01-one.png"}
    assert not (tmp_path / "_build/html/labs/01-one.ipynb").exists()
    lab = book.site("labs/02-two.ipynb")
    for shown in ["matrix = ", "**Figure 2.1.**", "data:image/png", "Add."]:
        assert shown in lab
    for hidden in ["secret", "x + x", "print('second')"]:
        assert hidden not in lab

    book.replace(
        "_config.yml", "  config:\n", "  config:\n    show_solutions: false\n"
    )
    book.build()
    assert book.site("labs/02-two.ipynb") == lab
    assert archive.stat().st_mtime_ns == written

    book.replace("book/two.md", '"o-"', '"s-"')
    book.replace("book/two.md", "(x): ...", "(number): ...")
    book.build()
    assert "double(number)" in book.site("labs/02-two.ipynb")
    assert "double(number)" in book.site("book/index.html")
    for name in "02-01-one.svg", "02-01-one.png":
        assert figures()[name] != first[name]
    assert len(list(tmp_path.glob("_build/figures/*.png"))) == 1
