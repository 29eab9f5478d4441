"""Cutting a built page into the results that the search can give."""

import re
from typing import TypedDict

from bs4 import BeautifulSoup, SoupStrainer, Tag
from bs4.element import NavigableString

from bookbuild.site.search.formulas import spell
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
RESULTS = ", ".join(WEIGHTS)
HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6", "dt"]
BLOCKS = {"p", "div", "li", "tr", "dt", "dd", "figcaption"}
SPAN = re.compile(r"<(/?)span\b[^>]*>")

# Controls, and what repeats the text.
SKIPPED_TAGS = {"script", "style", "template", "noscript", "summary"}
SKIPPED_CLASSES = {
    "answer-box",
    "editions",
    "headerlink",
    "in-notebook",
    "listing-file",
    "moving-controls",
    "playground",
    "sd-tab-label",
    "toctree-wrapper",
}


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


def lighten(html: str) -> str:
    """A page without KaTeX's drawing of each formula or the colors of its
    code. These are most of its tags, and parsing takes time for each."""
    html = re.sub(r"(?s)<pre\b.*?</pre>", lambda m: SPAN.sub("", m[0]), html)
    kept, *drawings = html.split('<span class="katex-html"')
    require(
        drawings or 'class="katex"' not in html,
        "KaTeX",
        "it should draw each formula in a span of class katex-html",
    )
    for drawing in drawings:
        depth = 1
        for span in SPAN.finditer(drawing):
            depth += -1 if span[1] else 1
            if not depth:
                kept += drawing[span.end() :]
                break
    return kept


def simplify(parent: Tag) -> None:
    """Remove the controls, and put text in the place of each formula."""
    for tag in parent.find_all(recursive=False):
        classes = tag.get_attribute_list("class")
        if tag.name in SKIPPED_TAGS or SKIPPED_CLASSES.intersection(classes):
            tag.extract()
        elif "equation" in classes:
            tag.replace_with("…")
        elif tag.name == "math":
            tag.replace_with(spell(tag))
        else:
            simplify(tag)


def prose(tag: Tag) -> str:
    """An element's text, with a line break around each block and no other."""
    text = "".join(
        prose(child) if isinstance(child, Tag) else child.replace("\n", " ")
        for child in tag.children
        if isinstance(child, Tag) or type(child) is NavigableString
    )
    if tag.name in ("td", "th"):
        return " ".join(text.split()) + " · "
    return f"\n{text.rstrip(' ·')}\n" if tag.name in BLOCKS else text


def tidy(text: str) -> str:
    """Text without empty lines and runs of spaces."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def take(tag: Tag | None) -> str:
    """Cut an element out of its page, and give its text."""
    return tidy(prose(tag.extract())) if tag else ""


def take_section(tag: Tag, address: str) -> Section:
    """Cut a result out of its page."""
    weight = next(WEIGHTS[kind] for kind in WEIGHTS if tag.css.match(kind))
    if tag.name == "dt":
        heading, body = tag, tag.find_next_sibling("dd") or tag
    else:
        heading, body = tag.find(HEADINGS) or tag.find() or tag, tag
    if heading.name != "h1":
        address += f"#{tag.get('id') or heading.get('id', '')}"
    number = take(heading.select_one(".section-number, .task-title > a"))
    # A function's title is its name, and its signature stays in the text.
    name = heading.select_one(".sig-name")
    title = name.text if name else take(heading)
    code = "\n".join(pre.extract().text for pre in body.find_all("pre"))
    return Section(
        address=address,
        chapter="",
        number=number,
        title=title,
        weight=weight,
        terms=[tidy(prose(term)) for term in body.find_all(class_="dfn")],
        # A sentence goes on through the displayed formula that was left out.
        text=take(body).replace("\n…\n", " … "),
        code=tidy(code),
    )


def read_page(address: str, html: str) -> list[Section]:
    """A page's results. Each holds only the text that is in no other."""
    only = SoupStrainer("article")
    article = BeautifulSoup(lighten(html), "html.parser", parse_only=only)
    simplify(article)
    inner_first = reversed(article.select(RESULTS))
    sections = [take_section(tag, address) for tag in inner_first][::-1]
    for section in sections:
        number, title = sections[0]["number"], sections[0]["title"]
        section["chapter"] = f"Chapter {number} · {title}" if number else title
    return sections
