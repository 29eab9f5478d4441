"""The text that the search reads, made from pages written by hand."""

import json
from types import SimpleNamespace

import pytest
from docutils import nodes

from bookbuild.site import search
from bookbuild.site.katex import typeset
from bookbuild.site.search.formulas import END, SUB, SUP
from bookbuild.site.search.sections import read_page


def page(body):
    return (
        "<nav>A sidebar</nav><article><section id='one'>"
        "<h1><span class='section-number'>1 </span>One"
        f"<a class='headerlink'>#</a></h1>{body}</section></article>"
    )


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"\alpha = 1", "α = 1"),
        (r"(4,\; -8) - x", "(4, −8) − x"),
        (r"z_m^2", f"z{SUB}m{END}{SUP}2{END}"),
        (r"e^{z_k - c}", f"e{SUP}zk−c{END}"),
        (r"\frac{a + b}{2}", "(a + b)/2"),
        (r"\sqrt{2/N}", "√(2/N)"),
        (r"\ln y + \ln(x)", "ln y + ln(x)"),
        (r"\hat{y}", "y\N{COMBINING CIRCUMFLEX ACCENT}"),
        (r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}", "(…)"),
    ],
)
def test_a_formula_is_spelled_once(tex, text):
    formula = typeset(tex, nodes.math("", tex))
    (top,) = read_page("one.html", page(f"<p>Let {formula} be.</p>"))
    assert top["text"] == f"Let {text} be."


def test_each_result_holds_its_own_text_and_no_controls():
    body = """
    <p class="editions">All notebooks</p><p>It opens
    here.</p>
    <section id="two"><h2><span class="section-number">1.1 </span>Two</h2>
      <p>A <strong class="dfn">margin</strong> is &lt;b&gt;.</p>
      <pre><span>x</span> = <span>1</span>\ny = 2</pre>
      <figure class="moving"><img><div class="moving-controls">
        <button>Play</button><output>Step 3</output></div>
        <figcaption>A line turns.</figcaption></figure>
      <div class="exercise" id="ex">
        <h3 class="task-title"><a>Exercise 1.1</a> Try</h3><p>Do it.</p>
        <div class="answer-box runs-python"><button>Check</button></div>
        <details><summary>Hint</summary><p>Look.</p></details></div>
    </section>"""
    top, section, exercise = read_page("one.html", page(body))
    assert (top["address"], top["text"]) == ("one.html", "It opens here.")
    assert section == {
        "address": "one.html#two",
        "chapter": "Chapter 1 · One",
        "number": "1.1",
        "title": "Two",
        "weight": 1.0,
        "terms": ["margin"],
        "text": "A margin is <b>.\nA line turns.",
        "code": "x = 1\ny = 2",
    }
    assert exercise["address"] == "one.html#ex"
    assert (exercise["title"], exercise["text"]) == ("Try", "Do it.\nLook.")


def test_a_rebuild_parses_what_changed_and_keeps_nothing_deleted(
    tmp_path, monkeypatch
):
    parsed = []

    def spy(address, html):
        parsed.append(address)
        return read_page(address, html)

    def build(**pages):
        parsed.clear()
        for name, text in pages.items():
            (tmp_path / f"{name}.html").write_text(page(text), "utf-8")
        env = SimpleNamespace(found_docs=set(pages))
        search.write_text(
            SimpleNamespace(outdir=tmp_path, doctreedir=tmp_path, env=env)
        )
        script = (tmp_path / search.TEXT).read_text("utf-8")
        sections = json.loads(script.partition("=")[2].rstrip(";\n"))
        return [section["text"] for section in sections]

    monkeypatch.setattr(search, "read_page", spy)
    assert build(a="ant", b="bee", c="cat") == ["ant", "bee", "cat"]
    assert build(a="ant", b="bat") == ["ant", "bat"]
    assert parsed == ["b.html"]
