"""Formulas, wide boxes and figures on a phone, and a printed page.

test_accessibility.py runs the checks of layout.py on every page.
"""

import re
import subprocess

import pytest
from PIL import Image
from playwright.sync_api import expect

from editions.layout import check_on_desktops_and_paper, measurer, resize

CHAPTER = "book/first-classifiers/network.html"
WITH_TABS = "book/training/frameworks.html"


@pytest.fixture
def phone(page, site):
    resize(page, 360)
    page.goto(site + CHAPTER)
    return page


def test_an_equation_that_is_too_wide_is_noticed_in_a_fold(page, site):
    page.goto(f"{site}book/training/backpropagation.html")
    page.locator("details .math-piece").first.evaluate(
        "piece => piece.style.minWidth = '700px'"
    )
    with pytest.raises(AssertionError, match="too wide at 1920"):
        check_on_desktops_and_paper(page)


def test_the_sign_is_on_the_side_that_has_more(phone):
    box = phone.locator(".more-right > pre:visible").first.element_handle()
    signs = """box => ["::before", "::after"].map(side =>
        getComputedStyle(box.parentNode, side).backgroundImage.includes("url"))
    """
    for scrolled, expected in [
        (20, [True, True]),
        (9999, [True, False]),
        (0, [False, True]),
    ]:
        box.evaluate("(box, left) => box.scrollTo(left, 0)", scrolled)
        measurer(phone)("settle")
        assert box.evaluate(signs) == expected


def test_long_formulas_wrap_on_a_phone(page, site):
    resize(page, 360)
    page.goto(f"{site}book/training/backpropagation.html")
    measure = measurer(page)
    measure("unfold")
    assert measure("wrappedFormulas") > 0
    displayed = page.locator(".katex-display").count()
    assert len(measure("overflowing", ".katex-display")) < displayed / 4
    # A list of numbers has no operator to break at.
    page.locator("p .katex-base:has(> .mpunct)").first.evaluate(
        "box => box.innerHTML = box.innerHTML.repeat(20)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_figure_is_enlarged_where_it_is_tapped(phone):
    figure = phone.locator("article figure").first
    image, button = figure.locator("img"), figure.locator(".enlarge")
    small = image.bounding_box()["width"]
    image.click(position={"x": small - 10, "y": 40})
    large = image.bounding_box()
    assert large["width"] > int(image.get_attribute("width"))
    assert large["x"] + large["width"] < 360
    expect(figure.locator(".more-left")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360

    expect(button).to_have_text("Shrink")
    button.press("Enter")
    assert image.bounding_box()["width"] == small
    resize(phone, 1280)
    expect(button).to_be_hidden()


def test_an_enlarged_figure_keeps_its_controls_on_the_screen(phone):
    figure = phone.locator("article figure").first
    figure.evaluate("""figure => {
        figure.classList.add("moving");
        figure.querySelector("img").style.height = "700px";
        figure.querySelector("figcaption").insertAdjacentHTML("beforebegin",
            '<div class="moving-controls"><input type="range"></div>');
    }""")
    figure.locator(".enlarge").click()
    expect(figure.locator("input").last).to_be_in_viewport(ratio=0.9)
    expect(figure.locator(".figure-view")).to_be_in_viewport(ratio=0.9)


def test_printing_from_dark_mode(page, site, tmp_path):
    page.emulate_media(color_scheme="dark")
    page.goto(site + WITH_TABS)
    names = page.locator(".sd-tab-label:visible").all_inner_texts()
    pdf = tmp_path / "page.pdf"
    page.pdf(path=pdf, format="A4", print_background=True)

    text = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
    named_listings = re.findall(r"^\f?(\w+)\s+classifiers/", text, re.M)
    assert set(names) == {"NumPy", "PyTorch", "TensorFlow"}
    assert set(names) <= set(named_listings)

    first = ["pdftoppm", "-singlefile", "-gray", pdf, tmp_path / "page"]
    subprocess.run(first, check=True)
    shades = Image.open(tmp_path / "page.pgm").histogram()
    assert shades[0] > 0.005 * sum(shades)
    assert sum(shades[235:]) > 0.9 * sum(shades)
