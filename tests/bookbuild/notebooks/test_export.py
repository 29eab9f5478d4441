"""How the book's markup reads in a notebook, and how it is handed over."""

import os
import shutil
import subprocess
import sysconfig

import nbformat
import pytest
from markdown_it import MarkdownIt

import classifiers
from bookbuild.lab import deliver
from bookbuild.notebooks.first_cell import check_cell
from tiny_book import FIGURE, NOTEBOOKS, ROOT, Book, cell

IMPORT = "from classifiers.answers import check"
CHECKER = "def check(function):\n    print('Correct.')\n"
MARKUP = (
    r"""
## Markup

$$ \softmax(x) \in \R $$ (eq-two)

See {eq}`eq-two` and {numref}`fig-one`. A \*star\*, a_b, \<b> and \[x\](y).

| Norm | Code |
|---|---|
| $\|x\|$ | `a` |

1. First
   - inner

:::{note}
Mind $x$.
:::

::::{tab-set}
:::{tab-item} NumPy
Arrays.
:::
::::
"""
    + cell(FIGURE)
    + cell("for n in [0]:\n    1 / n", "raises-exception")
    + "```{exercise-start} Double\n:label: ex-double\n```\n\nDouble it.\n"
    + cell(f"{IMPORT}\ndef double(x): ...\ncheck(double)", "starter")
    + ":::{hint}\nAdd.\n:::\n\n```{solution-start}\n```\n"
    + cell("def double(x): return x + x\ncheck(double)")
    + cell("plt.plot([1, 2]);")
    + "```{exercise-end}\n```\n"
)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("book"))
    book.append("book/two.md", MARKUP)
    book.append("code/classifiers/answers.py", CHECKER)
    (book.root / "node_modules").unlink()
    # With no Node or TeX to be found.
    book.build(*NOTEBOOKS, PATH=sysconfig.get_path("scripts"))
    return book.root / "_build/notebooks"


def sources(path, kind):
    cells = nbformat.read(path, as_version=4).cells
    return "\n\n".join(c.source for c in cells if c.cell_type == kind)


def test_markup_becomes_plain_markdown(exported):
    text = sources(exported / "02-two.ipynb", "markdown")
    for expected in [
        "# 2. Two",
        "## 2.1. Markup",
        "[Chapter 1](<01-one.ipynb>)",
        r"$$\operatorname{softmax}(x) \in \mathbb{R} \tag{2.1}$$",
        "See (2.1) and Figure 2.1.",
        "**Figure 2.1.** Some points.",
        "1. First\n\n   - inner",
        "> **Note**\n>\n> Mind $x$.",
        "**NumPy**\n\nArrays.",
        "### Exercise 2.1: Double",
    ]:
        assert expected in text
    shown = MarkdownIt().enable("table").render(text)
    assert "A *star*, a_b, &lt;b&gt; and [x](y)." in shown
    assert "<code>a</code></td>" in shown


def test_listings_results_and_sources_are_filled_in(exported):
    text = sources(exported / "01-one.ipynb", "markdown")
    assert "```python\ndef answer():\n    return 1234\n```" in text
    assert "Twice that is 2468" in text
    assert "Psychological Review" in text
    assert "keep" not in sources(exported / "01-one.ipynb", "code")


def test_an_error_that_is_the_lesson_is_caught(exported, capsys):
    cells = nbformat.read(exported / "02-two.ipynb", as_version=4).cells
    (lesson,) = [cell for cell in cells if "1 / n" in cell.source]
    exec(lesson.source, {})
    printed = "ZeroDivisionError: division by zero\n"
    assert capsys.readouterr().out == lesson.outputs[0].text == printed


def test_a_solution_is_folded_text_and_never_runs(exported):
    code = sources(exported / "02-two.ipynb", "code")
    assert "def double(x): ..." in code
    assert "x + x" not in code
    text = sources(exported / "02-two.ipynb", "markdown")
    solution = text.partition("<summary>Solution</summary>")[2]
    assert "x + x" in solution
    assert 'src="data:image/png;base64,' in solution


@pytest.mark.parametrize(
    ("folder", "command"),
    [
        ("", '"./book.whl[chapters,torch]"'),
        (
            "https://example.org/",
            '"drawing-the-line[chapters,torch] @ https://example.org/book.whl"',
        ),
    ],
)
def test_the_first_cell_says_what_to_install(monkeypatch, folder, command):
    check = check_cell(
        ROOT,
        ["import numpy", "from classifiers.pytorch import network"],
        "book.whl",
        folder,
    )
    exec(check, {})
    monkeypatch.setattr("importlib.util.find_spec", lambda n: n != "torch")
    with pytest.raises(ModuleNotFoundError, match="Missing: torch") as error:
        exec(check, {})
    assert f"%pip install {command}" in str(error.value)


@pytest.mark.parametrize(
    ("installed", "older"),
    [
        (None, True),  # as in 1.0.0
        ("2.8.0", True),
        ("2.9.0", False),
        ("2.10.0", False),
        ("10.0.0.dev1", False),
    ],
)
def test_the_first_cell_refuses_only_an_older_package(
    monkeypatch, installed, older
):
    monkeypatch.setattr("bookbuild.notebooks.first_cell.__version__", "2.9.0")
    check = check_cell(ROOT, [], "book.whl", "")
    monkeypatch.delattr(classifiers, "__version__")
    if installed:
        monkeypatch.setattr(classifiers, "__version__", installed, False)
    if older:
        with pytest.raises(ImportError, match="older than this") as error:
            exec(check, {})
        assert '%pip install "./book.whl[chapters]"' in str(error.value)
    else:
        exec(check, {})


def test_lab_never_overwrites_or_removes_an_edited_notebook(tmp_path):
    built, own = tmp_path / "built", tmp_path / "own"
    built.mkdir()
    for name in ["edited", "untouched", "deleted", "old", "old edited"]:
        (built / name).write_text("first")
    assert deliver(built, own) == []
    for name in ["edited", "old edited", "unrelated", "newcomer"]:
        (own / name).write_text("mine")
    (own / "deleted").unlink()
    shutil.rmtree(built)
    built.mkdir()
    for name in ["edited", "untouched", "deleted", "newcomer"]:
        (built / name).write_text("second")

    for _ in range(2):
        assert deliver(built, own) == ["edited", "newcomer"]
    assert {p.name: p.read_text() for p in own.iterdir() if p.is_file()} == {
        "edited": "mine",
        "old edited": "mine",
        "unrelated": "mine",
        "newcomer": "mine",
        "untouched": "second",
        "deleted": "second",
    }


def test_lab_with_nothing_built_fails_and_deletes_nothing(tmp_path):
    built, own = tmp_path / "built", tmp_path / "own"
    built.mkdir()
    (built / "untouched").write_text("first")
    deliver(built, own)
    shutil.rmtree(built)
    with pytest.raises(SystemExit, match="Build them first"):
        deliver(built, own)
    assert (own / "untouched").read_text() == "first"


def test_make_says_in_one_line_that_python_is_missing(tmp_path):
    for name in [
        "Makefile",
        "constraints.txt",
        "requirements.txt",
        "pyproject.toml",
    ]:
        shutil.copy(ROOT / name, tmp_path)
    done = subprocess.run(
        ["make", "lab", "PYTHON=no-such-python"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    (line,) = done.stdout.splitlines()
    assert line.startswith("Python 3.11 to 3.14 is needed")
