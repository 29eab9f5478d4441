"""Links to terms, previews and the bibliography, in a book of a few lines."""

import io
import json

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from bookbuild.site.previews import previews

OURS = ["markup.exercises", "site.katex", "site.term_links", "site.previews"]
GLOSSARY = """\
```{glossary}
Amdahl's law
  A limit.

bias
  The number $b$.
  {link-in}`one`
  {link-not}`selection bias`

bias correction
  A division.

Gram matrix
  Dot products.
  {link-as}`kernel matrix`

unit
  A neuron.

variance
  A spread.
  {link-in}`all`
```

A {dfn}`variance` is defined here.
"""
DEFINED = """\
## Words

A {dfn}`bias`, a {dfn}`unit`, {dfn}`bias correction`, {dfn}`Amdahl's law` and
{dfn}`Gram matrices <Gram matrix>`.

"""
WORKS = r"""
@misc{z, author={Zoe {\"O}berg and Al Young}, title={One}, year=1990}
@misc{y, author={Al Young}, title={Two}, year=1980}
@misc{x, author={Bo Oz and Cy Ames and Di Bell}, title={Three}, year=1970}
"""
CONTENTS = """\
format: jb-book
root: index
parts: [{numbered: true, chapters: [file: one, file: two]}]
"""
PAGES = {
    "index": "```{toctree}\n:numbered:\none\ntwo\n```\n"
    "```{toctree}\nglossary\nworks\n```",
    "one": DEFINED,
    "two": "",
    "glossary": GLOSSARY,
    "works": "```{bibliography}\n:all:\n```",
}


def solved(solution):
    return (
        "```{exercise-start} Add\n:label: ex-add\n```\n\n"
        ":::{hint}\nA nudge.\n:::\n\n```{solution-start}\n```\n\n"
        f"{solution}\n\n```{{exercise-end}}\n```\n"
    )


class Book:
    def __init__(self, folder):
        self.folder = folder
        (folder / "works.bib").write_text(WORKS, "utf-8")
        (folder / "_toc.yml").write_text(CONTENTS, "utf-8")
        self.write(**PAGES)

    def write(self, **pages):
        for name, text in pages.items():
            path = self.folder / f"{name}.md"
            path.write_text(f"# {name.title()}\n\n{text}", "utf-8")

    def build(self, builder="html", settings=(), **pages):
        """Write some pages, build, and return the warnings."""
        self.write(**pages)
        config = {
            "extensions": ["myst_parser", *(f"bookbuild.{n}" for n in OURS)],
            "myst_enable_extensions": ["colon_fence", "dollarmath"],
            "numfig": True,
            "bibtex_bibfiles": ["works.bib"],
            "latex_show_pagerefs": True,
            **dict(settings),
        }
        folders = self.folder / builder, self.folder / "trees"
        log = io.StringIO()
        with docutils_namespace():
            app = Sphinx(
                self.folder, None, *folders, builder, config, None, log
            )
            app.build()
        return log.getvalue()

    def page(self, name):
        html = (self.folder / "html" / f"{name}.html").read_text("utf-8")
        return BeautifulSoup(html, "html.parser")

    def terms(self, name):
        links = self.page(name).select("a.term.previewed")
        return [" ".join(link.text.split()) for link in links]

    def previews(self, name):
        path = self.folder / "html" / f"{name}.previews.js"
        script = path.read_text("ascii").partition(" = ")[2]
        return json.loads(script.removesuffix(";\n"))


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path)


def test_a_term_is_linked_once_a_section_after_its_definition(book):
    book.build(
        one=f"An early bias and a variance.\n\n{DEFINED}The same bias.\n\n"
        "## Next\n\nBiases, and a bias.\n\n## Last\n\nOne bias.",
        two="Two Gram\nmatrices and Amdahl's law.\n\n"
        "## Next\n\nA kernel matrix.",
    )
    assert book.terms("one") == ["variance", "Biases", "bias"]
    assert book.terms("two") == [
        *["Gram matrices", "Amdahl’s law", "kernel matrix"]
    ]
    link = book.page("two").select_one("a.term")
    assert link["href"] == "glossary.html#term-Gram-matrix"
    assert link.parent.text == "Two Gram\nmatrices and Amdahl’s law."


def test_other_senses_and_marked_up_text_are_not_linked(book):
    book.build(
        one=f"{DEFINED}## A bias\n\nA unit, `bias`, $bias$, [bias](two.md), "
        "unbiased, bias-free, selection\nbias, bias\ncorrection and "
        "bias correction.",
        two="A bias in another chapter.",
    )
    assert book.terms("one") == ["bias correction"]
    assert book.terms("two") == []


def test_links_follow_the_glossary_and_the_definitions_when_they_change(book):
    book.build(two="A bias and a Gram matrix.")
    assert book.terms("two") == ["Gram matrix"]
    book.build(glossary=GLOSSARY.replace("`one`", "`one, two`"))
    assert book.terms("two") == ["bias", "Gram matrix"]
    book.build(one="## First\n\n" + DEFINED.replace("Words", "Moved"))
    entry = book.page("glossary").select_one("#term-bias + dd")
    assert entry.a["href"] == "one.html#dfn-bias"
    assert entry.text.split()[-2:] == ["Section", "1.2."]
    assert "selection" not in entry.text
    assert "Section 1.2" in book.previews("glossary")["term-bias"]["html"]


def test_mistakes_in_the_glossary_are_reported(book):
    warnings = book.build(one=DEFINED.replace("{dfn}`unit`", "unit"))
    assert "reference target not found: unit" in warnings
    with pytest.raises(SystemExit, match="'bias' names 'on'"):
        book.build(glossary=GLOSSARY.replace("`one`", "`on`"))
    with pytest.raises(SystemExit, match=r"two\.md.*would be #dfn-adam"):
        book.build(two="{dfn}`Adam` and {dfn}`ADAM`")
    with pytest.raises(SystemExit, match=r"two\.md.*cannot define a term"):
        book.build(two=solved("A {dfn}`secret`."))


def test_the_pdf_gives_the_page_of_a_definition_and_links_no_term(book):
    book.build("latex", two="A Gram matrix.")
    tex = next(book.folder.glob("latex/*.tex")).read_text("utf-8")
    label = r"{\detokenize{one:dfn-bias}}"
    assert rf"\label{label}\sphinxstylestrong{{bias}}" in tex
    assert rf"\autopageref*{label}" in tex
    assert "A Gram matrix." in tex
    assert r"The number \(b\). {\hyperref" in tex


def test_a_preview_follows_its_page(book):
    table = ":::{table} Sizes\n:name: tab-a\n|x|\n|-|\n|7|\n:::\n\n"
    book.build(
        one=f"{DEFINED}{{eq}}`eq-a`, {{numref}}`tab-a`, [a page](two.md)",
        two=f"{table}$$ x = 12 $$ (eq-a)",
    )
    marked = book.page("one").select("a.previewed")
    assert [link.text for link in marked] == ["(2.1)", "Table 2.1"]
    assert "Sizes" in book.previews("two")["tab-a"]["html"]
    assert ">12<" in book.previews("two")["equation-eq-a"]["html"]
    book.build(two="$$ x = 34 $$ (eq-a)")
    assert list(book.previews("two")) == ["equation-eq-a"]
    assert ">34<" in book.previews("two")["equation-eq-a"]["html"]
    (book.folder / "two.md").unlink()
    book.build(index=PAGES["index"].replace("two\n", ""), one=DEFINED)
    assert not (book.folder / "html/two.previews.js").exists()


def test_hiding_the_solutions_hides_their_previews(book):
    book.build(two=solved(":::{table} Secret\n:name: tab-a\n|x|\n|-|\n:::"))
    assert "Secret" in book.previews("two")["tab-a"]["html"]
    book.build(settings={"show_solutions": False})
    assert not (book.folder / "html/two.previews.js").exists()


def test_a_figure_that_moves_is_previewed_without_its_controls():
    found = previews(
        '<figure class="moving" id="fig-a"><img src="a.svg">'
        '<div class="moving-controls"><input type="range"></div>'
        "<figcaption>Words.</figcaption></figure>"
    )
    assert dict(found)["fig-a"]["html"] == (
        '<img src="a.svg"><figcaption>Words.</figcaption>'
    )


def test_works_lead_with_the_family_name_and_are_sorted_by_it(book):
    book.build()
    works = book.page("works").select(".citation > p")
    assert [" ".join(work.text.split()) for work in works] == [
        "Öberg, Zoe, and Al Young. One. 1990.",
        "Oz, Bo, Cy Ames, and Di Bell. Three. 1970.",
        "Young, Al. Two. 1980.",
    ]
