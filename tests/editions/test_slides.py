"""The decks, as a lecturer shows them."""

import re
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from editions.contents import CHAPTERS

ROOT = Path(__file__).parents[2]
DECKS = {
    f"slides/{number:02}-{chapter.rpartition('/')[2]}": chapter
    for number, chapter in enumerate(CHAPTERS, start=1)
}
# With every step shown: what leaves its slide, and figures that are smaller
# than on the chapter's page.
FAULTS = """async () => {
  await document.fonts.ready;
  const faults = [];
  for (const [n, section] of Reveal.getSlides().entries()) {
    Reveal.slide(n, 0, 99);
    const say = (fault) => faults.push(`slide ${n + 1}: ${fault}`);
    await document.fonts.ready;
    const room = section.querySelector(".slide-body").getBoundingClientRect();
    const text = section.querySelector(".slide-text");
    const boxes = text.querySelectorAll(".katex-display, pre");
    if ([text, ...boxes].some((box) => box.scrollWidth > box.clientWidth + 2))
      say("too wide");
    const { top, bottom } = text.getBoundingClientRect();
    if (top < room.top - 2 || bottom > room.bottom + 20) say("too high");
    for (const image of section.querySelectorAll("figure img")) {
      const scale = Math.min(
        image.clientWidth / image.getAttribute("width"),
        image.clientHeight / image.getAttribute("height"),
      );
      if (scale < 1.1) say(`its figure is small, at ${scale.toFixed(2)}`);
    }
  }
  return faults;
}"""


def show(page, address):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(address)
    page.wait_for_selector(".reveal.ready")


def formulas(text):
    found = re.findall(r"(?s)\$\$(.*?)\$\$( \(eq-)?", text)
    return {re.sub(r"[\s.,]", "", tex): bool(label) for tex, label in found}


@pytest.mark.parametrize("deck", DECKS)
def test_no_slide_overflows_and_no_figure_is_small(page, site, deck):
    show(page, f"{site}{deck}.html")
    assert page.evaluate(FAULTS) == []


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_has_notes_questions_steps_and_its_moving_figures(build, deck):
    def read(name):
        html = (build / "html" / f"{name}.html").read_text("utf-8")
        return BeautifulSoup(html, "html.parser")

    def moving(page):
        return {box["id"] for box in page.select("figure.moving")}

    page, chapter = read(deck), read(DECKS[deck])
    assert all(slide.aside for slide in page.select(".slides > section"))
    assert len(page.select(".for-the-room:has(.fragment)")) >= 2
    assert moving(page) == moving(chapter)
    assert chapter.select_one(f'.editions a[href$="{deck}.html"]')
    for box in page.select(".steps"):
        assert box.name == "table" or box.select(".mtable")


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_types_no_numbered_equation_again(deck):
    typed, printed = (
        formulas((ROOT / f"{name}.md").read_text("utf-8"))
        for name in [deck, DECKS[deck]]
    )
    assert [tex for tex in typed if printed.get(tex)] == []


def test_a_derivation_appears_line_by_line_from_a_folder(page, build):
    show(page, (build / "html/slides/02-perceptron.html").as_uri())
    formula = page.locator(".equation.steps").first
    formula.evaluate("""formula => Reveal.slide(
        Reveal.getSlides().indexOf(formula.closest("section")), 0, -1)""")
    last = formula.locator(".fragment").last
    expect(formula).to_be_visible()
    expect(last).to_be_hidden()
    for _ in range(int(last.get_attribute("data-fragment-index")) + 1):
        page.keyboard.press("ArrowRight")
    expect(last).to_have_css("visibility", "visible")


def test_a_clicker_still_works_after_a_slider_is_used(page, site):
    show(page, f"{site}slides/02-perceptron.html")
    figure = page.locator("figure.moving").first
    figure.evaluate("""figure => Reveal.slide(
        Reveal.getSlides().indexOf(figure.closest("section")), 0, 99)""")
    figure.get_by_role("slider").first.click(position={"x": 2, "y": 20})
    expect(figure.locator("img")).to_have_attribute(
        "src", re.compile("_frames/book/")
    )
    shown = page.locator("section.present figure.moving")
    expect(shown).to_have_count(1)
    page.keyboard.press("PageDown")
    expect(shown).to_have_count(0)


def test_a_deck_prints_one_page_for_each_slide(page, site, tmp_path):
    page.add_init_script("window.print = () => { window.asked = true; }")
    page.goto(f"{site}slides/02-perceptron.html?print-pdf")
    page.wait_for_function("window.asked")
    pdf = tmp_path / "deck.pdf"
    page.pdf(path=pdf, prefer_css_page_size=True)
    text = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
    titles = page.locator(".slide > :is(h1, h2)").all_text_contents()
    assert text.count("\f") == len(titles)
    assert titles[-1] in text.split("\f")[-2]
