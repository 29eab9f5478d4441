"""Exercises, questions, terms and math, each on a page of its own."""

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from bookbuild.markup.formulas import MACROS, aligned, expand

START = "```{exercise-start} Add $x$\n:label: ex-add\n```\n\nThe task.\n\n"
HINT = ":::{hint}\nA nudge.\n:::\n\n"
SOLUTION = "```{solution-start}\n```\n\nWorked.\n\n"
END = "```{exercise-end}\n```\n\n"
EXERCISE = START + HINT + SOLUTION + END
ANSWER = ":::{answer}\nBecause.\n:::\n"
OURS = ["markup.exercises", "markup.formulas", "markup.terms", "site.katex"]


def build(folder, first, second=""):
    """Build two numbered chapters, and return a reader of the pages."""
    toc = "```{toctree}\n:numbered:\none\ntwo\n```"
    for name, text in {"index": toc, "one": first, "two": second}.items():
        (folder / f"{name}.md").write_text(f"# {name}\n\n{text}", "utf-8")
    config = {
        "extensions": ["myst_parser", *(f"bookbuild.{n}" for n in OURS)],
        "myst_enable_extensions": ["colon_fence", "dollarmath"],
        "numfig": True,
    }
    site, trees = folder / "site", folder / "trees"
    with docutils_namespace():
        app = Sphinx(folder, None, site, trees, "html", config, status=None)
        app.build()
    return lambda name: BeautifulSoup(
        (site / f"{name}.html").read_text("utf-8"), "html.parser"
    )


def test_exercises_are_numbered_by_chapter_and_folded(tmp_path):
    other = EXERCISE.replace("ex-add", "ex-other")
    question = f"::::{{question}}\nWhy?\n\n{ANSWER}::::\n"
    page = build(
        tmp_path, "{numref}`ex-add`", question + other + EXERCISE + "After."
    )
    link = page("one").select_one("a[href='two.html#ex-add']")
    assert link.text == "Exercise 2.2"
    exercise = page("two").select_one("#ex-add")
    assert exercise.h3.text.startswith("Exercise 2.2 Add")
    folds = exercise.select("details:not([open])")
    assert [fold.text.split() for fold in folds] == [
        ["Hint", "A", "nudge."],
        ["Solution", "Worked."],
    ]
    assert "After" not in exercise.text
    assert page("two").select_one(".question").text.split() == [
        *["Question", "2.1", "Why?", "Answer", "Because."]
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (START + SOLUTION + END, "ex-add needs one hint"),
        (START + HINT + HINT + SOLUTION + END, "ex-add needs one hint"),
        (START + HINT + END, "ex-add has no solution-start"),
        (START + HINT + SOLUTION, "ex-add has no exercise-end"),
        (
            START + HINT + SOLUTION + EXERCISE.replace("ex-add", "ex-next"),
            "ex-add has no exercise-end",
        ),
        (START + HINT + SOLUTION + "## Next\n" + END, "has no exercise-end"),
        (EXERCISE.replace("Worked.", ""), "solution of ex-add is empty"),
        (EXERCISE.replace("Worked.", "$$ x $$ (eq-x)"), "numbers a figure"),
        (EXERCISE.replace(":label: ex-add\n", ""), "has no :label:"),
        (END, "exercise-end has no exercise"),
        (":::{question}\nWhy?\n:::", "must end with an answer"),
        (ANSWER, "has no question"),
        (r"So $\nonsense{x}$.", r"bad TeX.*\\nonsense"),
        (r"$$ \frac{1 $$", "bad TeX"),
    ],
)
def test_bad_markup_names_its_page_and_line_each_time(tmp_path, text, message):
    for _ in range(2):
        with pytest.raises(SystemExit, match=rf"two\.md:3: .*{message}"):
            build(tmp_path, "", text)


def test_defined_terms_are_bold_and_indexed(tmp_path):
    page = build(tmp_path, "The {dfn}`margin` and {dfn}`logits <logit>`.")
    terms = page("one").select("strong.dfn")
    assert [term.text for term in terms] == ["margin", "logits"]
    for entry, term in zip(["margin", "logit"], terms, strict=True):
        link = page("genindex").select_one(f"a[href$='#{term['id']}']")
        assert link.text == entry


def test_math_is_typeset_with_every_macro(tmp_path):
    formulas = " ".join(f"${macro}_x$" for macro in MACROS)
    display = "$$ a &= b \\\\ &= c $$ (eq-a)"
    page = build(tmp_path, f"{formulas}\n\n{display}")("one")
    assert len(page.select(".katex-mathml math")) == len(MACROS) + 1
    assert page.select_one(".equation-number").text == "(1.1)"
    assert not page.select("script[src*=mathjax]")


@pytest.mark.parametrize(
    ("tex", "has_lines"),
    [
        (r"a &= b \\ &= c", True),
        (r"a = \begin{cases} b \\ c \end{cases}", False),
        (r"a &= \begin{pmatrix} b \\ c \end{pmatrix} \\ &= d", True),
    ],
)
def test_only_a_formulas_own_lines_are_aligned(tex, has_lines):
    assert aligned(tex).startswith(r"\begin{aligned}") == has_lines


def test_a_macro_is_not_found_inside_another_command():
    assert expand(r"\R^N \Rightarrow a \\R") == (
        r"\mathbb{R}^N \Rightarrow a \\R"
    )
