"""Cutting a built page into the results that the search can give."""

from collections.abc import Callable
from typing import TypedDict

from selectolax.lexbor import LexborHTMLParser, LexborNode

from bookbuild.site.search.formulas import after, spell
from bookbuild.support.upstream import require

# What can be a result, and the factor on its score. The first that fits
# counts. A passage that explains comes before one that repeats or asks.
WEIGHTS = {
    "#summary, #where-to-read-on": 0.5,
    "section[id^=module-]": 0.25,
    "section": 1.0,
    ".exercise, .question": 0.3,
    ".glossary > dt": 0.3,
    "dl.py": 0.25,
    ".citation": 0.2,
}
HEADINGS = "h1, h2, h3, h4, h5, h6, dt"
BLOCKS = {"p", "div", "li", "tr", "dt", "dd", "figcaption"}

# Controls, and what repeats the text.
SKIPPED = """:is(
    script, style, template, noscript, summary, .answer-box, .editions,
    .headerlink, .in-notebook, .katex-html, .listing-file, .moving-controls,
    .playground, .sd-tab-label, .toctree-wrapper
)"""

Reader = Callable[[LexborNode], str]


class Section(TypedDict):
    """One result. Its paragraphs, and its lines of code, are a line each."""

    address: str
    chapter: str
    number: str
    title: str
    weight: float
    terms: list[str]
    text: str
    code: str


def simplify(article: LexborNode) -> None:
    """Remove the controls, and put text in the place of each formula."""
    require(
        len(article.css(".katex")) == len(article.css(".katex > .katex-html")),
        "KaTeX",
        "it should draw each formula in a span of class katex-html",
    )
    for node in reversed(article.css(SKIPPED)):
        node.decompose()
    for node in article.css(".equation"):
        node.replace_with("…")
    for node in article.css("math"):
        node.replace_with(spell(node))


def prose(node: LexborNode) -> str:
    """An element's text, with a line break around each block and no other."""
    if not node.is_element_node:
        return (node.text_content or "").replace("\n", " ")
    text = "".join(map(prose, node.iter(include_text=True)))
    if node.tag in ("td", "th"):
        return " ".join(text.split()) + " · "
    return f"\n{text.rstrip(' ·')}\n" if node.tag in BLOCKS else text


def tidy(text: str) -> str:
    """Text without empty lines and runs of spaces."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def take(node: LexborNode | None, read: Reader = prose) -> str:
    """Cut an element out of its page, and give its text."""
    if node is None:
        return ""
    text = tidy(read(node))
    node.decompose(recursive=False)
    return text


def heading_and_body(node: LexborNode) -> tuple[LexborNode, LexborNode]:
    """A result's heading, and the element that holds its text."""
    if node.tag == "dt":
        meanings = (each for each in after(node) if each.tag == "dd")
        return node, next(meanings, node)
    return node.css_first(HEADINGS) or next(node.iter(), node), node


def take_section(node: LexborNode, address: str, weight: float) -> Section:
    """Cut a result out of its page."""
    heading, body = heading_and_body(node)
    if heading.tag != "h1":
        address += f"#{node.id or heading.id or ''}"
    number = take(heading.css_first(".section-number, .task-title > a"))
    # A function's title is its name, and its signature stays in the text.
    name = heading.css_first(".sig-name")
    title = name.text() if name else take(heading)
    code = "\n".join(take(pre, LexborNode.text) for pre in body.css("pre"))
    return Section(
        address=address,
        chapter="",
        number=number,
        title=title,
        weight=weight,
        terms=[tidy(prose(term)) for term in body.css(".dfn")],
        # A sentence goes on through the displayed formula that was left out.
        text=take(body).replace("\n…\n", " … "),
        code=tidy(code),
    )


def read_page(address: str, html: str) -> list[Section]:
    """A page's results. Each holds only the text that is in no other."""
    article = LexborHTMLParser(html).css_first("article")
    assert article
    simplify(article)
    weights = {
        node.mem_id: weight
        for kind, weight in reversed(WEIGHTS.items())
        for node in article.css(kind)
    }
    results = [node for node in article.traverse() if node.mem_id in weights]
    sections = [
        take_section(node, address, weights[node.mem_id])
        for node in reversed(results)  # the inner ones first
    ][::-1]
    for section in sections:
        number, title = sections[0]["number"], sections[0]["title"]
        section["chapter"] = f"Chapter {number} · {title}" if number else title
    return sections
