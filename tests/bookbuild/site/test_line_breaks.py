"""Where a formula may wrap, and what stays beside it."""

import pytest
from docutils import nodes

from bookbuild.site.line_breaks import clauses, join_words, keep_names


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("a=b=c", [["a=b", "{}=c"]]),
        (r"a=b,\qquad c=d\le e", [["a=b,"], [" c=d", r"{}\le e"]]),
        (r"a=b\quad c=d", [[r"a=b\quad", " c=d"]]),
        (r"a=\left.b\right|=c", [[r"a=\left.b\right|", "{}=c"]]),
        (r"a=b\leftarrow c=d", [[r"a=b\leftarrow c", "{}=d"]]),
    ],
)
def test_a_formula_is_cut_at_spaces_and_relations(tex, expected):
    assert clauses(tex) == expected


@pytest.mark.parametrize(
    "tex",
    [
        r"a = \sum_{i=1} P(y = 1) + [u = v] + \{u = v\}",
        r"a = \left\langle b = c \qquad d \right.",
        r"\begin{aligned} a &= b = c \qquad d \end{aligned}",
        r"a = b \not= c := d",
    ],
)
def test_nothing_is_cut_inside_a_group_or_a_symbol(tex):
    assert clauses(tex) == [[tex]]


def test_a_formula_is_joined_to_the_text_that_touches_it():
    paragraph = nodes.paragraph()
    source = "Use ($k$-means),\n$x$ or $a$/$b$."
    for i, part in enumerate(source.split("$")):
        paragraph += nodes.math(text=part) if i % 2 else nodes.Text(part)
    text = paragraph.astext()
    join_words(paragraph)
    words = [word.astext() for word in paragraph.findall(nodes.inline)]
    assert words == ["(k-means),", "a/b."]
    assert paragraph.astext() == text


def test_a_heading_keeps_a_letter_with_the_rest_of_its_name():
    text = "Look-ups, k-means++ and the F-score"
    section = nodes.section("", nodes.title("", text))
    keep_names(None, section)
    words = [word.astext() for word in section.findall(nodes.inline)]
    assert words == ["k-means++", "F-score"]
    assert section.astext() == text
