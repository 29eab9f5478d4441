"""Previews, links to terms, and jumps to a definition or to a cited work."""

import json
import re
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from bookbuild.support.npm import node_modules
from editions.contents import PAGES, article
from editions.test_accessibility import AXE, PHONE

CHAPTER = "book/training/backpropagation.html"
GLOSSARY = "book/appendix/glossary"
LINKS = {
    "term": "a.term[href$='#term-ReLU']",
    "equation": "a.previewed[href*='.html#equation-']",
    "figure": "a.previewed[href^='#fig-']",
    "citation": "a.previewed[href*='bibliography.html']",
}
AXE_ON_THE_CARD = AXE.replace("{ exclude", '{ include: [".preview"], exclude')
# Where a word of the glossary means something else.
OTHER_SENSES = {
    "bias": ["generalization", "your-data", "trees", "regression"],
    "depth": ["debugging", "trees", "regression"],
    "filter": ["text"],
    "kernel": ["speed", "convolutions"],
    "margin": ["convolutions"],
    "momentum": ["convolutions"],
    "precision": ["speed"],
    "recall": ["your-data"],
}


def previews(build, name):
    script = (build / "html" / f"{name}.previews.js").read_text("ascii")
    return json.loads(script.partition(" = ")[2].removesuffix(";\n"))


def first(page, kind):
    # A font that came later would move the link from under the pointer.
    page.evaluate("document.fonts.ready")
    link = page.locator(f"article {LINKS[kind]}:visible").first
    link.evaluate("a => a.scrollIntoView({ block: 'center' })")
    return link


def assert_beside(page, link):
    card, words = page.locator(".preview").bounding_box(), link.bounding_box()
    for start, size in ("x", "width"), ("y", "height"):
        assert 0 <= card[start] <= page.viewport_size[size] - card[size]
    below = card["y"] - words["y"] - words["height"]
    above = words["y"] - card["y"] - card["height"]
    assert 0 <= max(above, below) <= 12


@pytest.fixture(scope="module")
def marked(build):
    """Each page's links that have a preview, from the top of the site."""
    tag = r'<a class="[^"]*\bpreviewed\b[^"]*" href="([^"]*)"'
    return {
        name: {
            urljoin(f"/{name}.html", href)[1:]
            for href in re.findall(
                tag, (build / "html" / f"{name}.html").read_text("utf-8")
            )
        }
        for name in PAGES
    }


@pytest.fixture
def chapter(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.clock.install()
    page.goto(site + CHAPTER)
    return page


def test_every_marked_link_has_a_preview(build, marked):
    links = {tuple(x.split(".html#")) for x in set().union(*marked.values())}
    written = {name: previews(build, name) for name, _ in dict(links).items()}
    kinds = {written[name][anchor]["kind"] for name, anchor in links}
    assert kinds >= set(LINKS)


def test_a_word_in_another_sense_is_not_linked(marked):
    chapters = {name.rpartition("/")[2]: marked[name] for name in marked}
    for term, names in OTHER_SENSES.items():
        entry = f"{GLOSSARY}.html#term-{term}"
        assert any(entry in links for links in chapters.values())
        assert [name for name in names if entry in chapters[name]] == []


def test_the_fonts_have_the_math_of_the_glossary(build):
    html = "".join(p["html"] for p in previews(build, GLOSSARY).values())
    formulas = BeautifulSoup(html, "html.parser").select(".katex-html")
    drawn = {ord(c) for formula in formulas for c in formula.text}
    assert ord("θ") in drawn
    glyphs = {
        code
        for font in build.glob("html/_static/fonts/BookMath_*")
        for code in TTFont(font).getBestCmap() or ()
    }
    assert drawn - glyphs <= {ord("\N{ZERO WIDTH SPACE}")}


def test_the_glossary_and_the_index_lead_to_each_definition(build):
    passages = set()
    for entry in article(build, GLOSSARY).select("dl.glossary > dd"):
        passages.add(urljoin(f"/{GLOSSARY}", entry.select("a")[-1]["href"]))
    assert len(passages) == len(previews(build, GLOSSARY))
    assert all("#dfn-" in address for address in passages)
    index = article(build, "genindex")
    links = {f"/{a['href']}": a.text for a in index.select("a[href*=dfn-]")}
    assert set(links) == passages
    margin = links["/book/first-classifiers/perceptron.html#dfn-margin"]
    assert re.fullmatch(r"Section 2\.[\d.]+: \w.*", margin)
    assert "[1]" not in index.text


def test_a_mouse_shows_a_preview_by_resting(chapter):
    requests = []
    chapter.on("request", lambda request: requests.append(request.url))
    card, link = chapter.locator(".preview"), first(chapter, "term")
    box = link.bounding_box()
    chapter.clock.pause_at(chapter.evaluate("Date.now() / 1000") + 60)
    for step in range(10):
        chapter.mouse.move(box["x"] + 4 * step, box["y"] + 8)
        chapter.clock.run_for(100)
    chapter.mouse.move(1, 1)
    chapter.clock.run_for(1000)
    assert not [url for url in requests if "previews" in url]

    link.hover()
    chapter.clock.run_for(1000)
    expect(card).to_contain_text("The rectified linear unit")
    assert_beside(chapter, link)
    card.hover()
    chapter.clock.run_for(1000)
    expect(card).to_be_visible()
    chapter.mouse.move(1, 1)
    chapter.clock.run_for(1000)
    expect(card).to_have_count(0)

    link.hover()
    chapter.clock.run_for(1000)
    chapter.clock.resume()
    card.get_by_text("Section 5.").click()
    chapter.wait_for_url("**/network.html#dfn-relu")
    assert_marked_with_room_above(chapter)


def assert_marked_with_room_above(page):
    goal = page.locator(":target")
    expect(goal).to_be_in_viewport()
    expect(goal).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert goal.bounding_box()["y"] > 150


def test_the_keyboard_shows_dismisses_and_follows(chapter):
    card = chapter.locator(".preview")
    chapter.add_script_tag(path=node_modules() / "axe-core" / "axe.min.js")
    for kind in LINKS:
        link = first(chapter, kind)
        link.focus()
        expect(card).to_have_attribute("data-kind", kind)
        expect(link).to_have_attribute("aria-describedby", "preview-text")
        if kind == "figure":
            assert chapter.evaluate(AXE_ON_THE_CARD) == []
        chapter.keyboard.press("Escape")
        expect(card).to_have_count(0)
    chapter.keyboard.press("Enter")
    chapter.wait_for_url("**/bibliography.html#*")
    assert_marked_with_room_above(chapter)


def test_a_tap_shows_a_preview_on_a_phone_from_a_disk(browser, build):
    with browser.new_context(
        viewport=PHONE, has_touch=True, reduced_motion="reduce"
    ) as context:
        page = context.new_page()
        address = (build / "html" / CHAPTER).as_uri()
        page.goto(address)
        card = page.locator(".preview")
        for kind in LINKS:
            link = first(page, kind)
            link.tap()
            expect(card).to_have_attribute("data-kind", kind)
            page.evaluate("document.fonts.ready")
            assert page.url == address
            assert_beside(page, link)
            if kind == "figure":
                card.locator("img").evaluate("image => image.decode()")
            elif kind != "citation":
                expect(card.locator(".katex-html").first).to_be_visible()
            page.touchscreen.tap(3, 400)
            expect(card).to_have_count(0)
        link.tap()
        expect(card).to_be_visible()
        link.tap()
        page.wait_for_url("**/bibliography.html#*")
