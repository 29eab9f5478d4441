"""The look of the site, and each of the theme's controls."""

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from editions.contents import CHAPTERS, PAGES, article

CHAPTER = "book/first-classifiers/perceptron.html"


@pytest.fixture
def chapter(page, site):
    page.goto(site + CHAPTER)
    return page


def test_a_chapter_reads_from_disk_without_scripts(browser, build):
    page = browser.new_page(java_script_enabled=False)
    failed = []
    page.on("requestfailed", lambda request: failed.append(request.url))
    page.goto((build / "html" / CHAPTER).as_uri(), wait_until="networkidle")
    fonts = page.evaluate("""[...document.fonts]
        .filter(font => font.status == "loaded").map(font => font.family)""")
    assert {"Source Serif 4", "BookMath_Main", "BookMath_Math"} <= set(fonts)
    assert page.locator("article img").first.evaluate("i => i.naturalWidth")
    hint = page.locator("details.hint").first
    expect(hint.locator("p").first).to_be_hidden()
    hint.locator("summary").click()
    expect(hint.locator("p").first).to_be_visible()
    assert [url for url in failed if not url.endswith(".js")] == []
    page.close()


def test_text_has_a_readable_measure_and_code_has_79_columns(chapter):
    chapter.wait_for_load_state("networkidle")
    fits = """(box, text) => {
        const pen = document.createElement("canvas").getContext("2d");
        const style = getComputedStyle(box);
        pen.font = `${style.fontSize} ${style.fontFamily}`;
        const room = box.clientWidth - 2 * parseFloat(style.paddingLeft);
        return text.length * room / pen.measureText(text).width;
    }"""
    prose = chapter.locator("article section > p:not([class])").first
    assert 60 <= prose.evaluate(fits, prose.inner_text()) <= 80
    assert chapter.locator(".cell_input pre").first.evaluate(fits, "x") >= 79


def test_nothing_of_the_stock_site_is_left(chapter):
    for stock in "Jupyter Book community", "Copyright", "thebe", "MathJax.":
        assert stock not in chapter.content()


def test_every_icon_has_its_glyph(chapter, build):
    font = "_static/vendor/fontawesome/webfonts/fa-solid-900.woff2"
    glyphs = TTFont(build / "html" / font).getBestCmap()
    icons = chapter.locator(".fas, .fa-solid").evaluate_all(
        "icons => icons.map(i => getComputedStyle(i, '::before').content)"
    )
    assert len(set(icons)) > 5
    assert {ord(icon.strip('"')) for icon in icons} <= glyphs.keys()


def test_the_cut_down_math_font_has_the_symbols_in_use(build):
    fonts = (build / "html" / "_static" / "fonts").glob("BookMath_*.woff2")
    glyphs = {code for font in fonts for code in TTFont(font).getBestCmap()}
    for name in PAGES:
        for formula in article(build, name).select(".katex-html"):
            symbols = "".join(formula.text.split()).replace("\u200b", "")
            assert set(map(ord, symbols)) <= glyphs, (name, symbols)


def test_the_color_mode_is_kept_and_figures_are_not_inverted(chapter):
    chapter.click(".theme-switch-button")
    chapter.reload()
    expect(chapter.locator("html")).to_have_attribute("data-theme", "dark")
    figure = chapter.locator("article img").first
    expect(figure).to_have_css("filter", "brightness(0.88)")
    expect(figure).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_sidebar_folds_away_on_a_desktop(chapter):
    for expectation in "to_be_hidden", "to_be_visible":
        chapter.click(".primary-toggle")
        getattr(expect(chapter.locator(".book-brand")), expectation)()


def test_both_sidebars_open_on_a_phone(chapter):
    chapter.set_viewport_size({"width": 360, "height": 740})
    chapter.click(".secondary-toggle")
    chapter.locator("dialog[open]").get_by_text("Exercises").click()
    chapter.wait_for_url("**#exercises")
    chapter.click(".primary-toggle")
    chapter.locator("dialog[open]").get_by_text("Glossary").click()
    chapter.wait_for_url("**/glossary.html")


def test_back_to_top_on_a_phone(chapter):
    chapter.set_viewport_size({"width": 360, "height": 740})
    for top in 3000, 2000:
        chapter.evaluate(f"scrollTo({{top: {top}, behavior: 'instant'}})")
        chapter.wait_for_function(f"window.oldScroll == {top}")
    button = chapter.locator("#pst-back-to-top").bounding_box()
    bar = chapter.locator(".bd-header-article").bounding_box()
    assert button["y"] + button["height"] <= bar["y"] + bar["height"]
    for other in chapter.locator(".bd-header-article button").all():
        other.click(trial=True)  # fails if the button is covered
    chapter.click("#pst-back-to-top")
    chapter.wait_for_function("scrollY == 0")


@pytest.mark.parametrize("width", [360, 1400])
def test_every_control_has_a_focus_ring(page, site, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.goto(f"{site}book/training/frameworks.html")
    page.keyboard.press("Tab")
    rings = page.evaluate("""() => [
        ...document.querySelectorAll("button, summary, a[href], input"),
    ].flatMap(control => {
        control.style.transition = "none";
        control.focus({preventScroll: true});
        if (document.activeElement != control) return [];
        // A tab's input is hidden, and its label stands for it.
        const style = getComputedStyle(control.labels?.[0] ?? control);
        const ring = style.outlineStyle != "none"
            && style.outlineWidth != "0px"
            || style.boxShadow.includes("0px 0px 0px 3px");
        return [[control.className, ring && style.opacity != "0"]];
    })""")
    assert any("primary-toggle" in name for name, _ in rings)
    assert {name for name, has_ring in rings if not has_ring} == set()


def test_a_button_pressed_by_keyboard_keeps_the_focus(chapter):
    chapter.evaluate("document.fonts.ready.then(() => scrollTo(0, 2000))")
    chapter.focus(".theme-switch-button")
    assert chapter.evaluate("scrollY") == pytest.approx(2000, abs=50)
    for button in ".theme-switch-button", ".primary-toggle":
        chapter.press(button, "Enter")
        expect(chapter.locator(button)).to_be_focused()


def test_full_screen(chapter):
    chapter.click(".btn-fullscreen-button")
    chapter.wait_for_function("document.fullscreenElement !== null")


def test_the_copy_button_copies_a_cell(chapter):
    chapter.context.grant_permissions(["clipboard-read", "clipboard-write"])
    cell = chapter.locator(".cell_input").first
    cell.hover()
    cell.locator(".copybtn").click()
    copied = chapter.evaluate("navigator.clipboard.readText()")
    assert copied == cell.locator("pre").inner_text().rstrip()


def test_drawing_code_unfolds(chapter):
    cell = chapter.locator(".tag_hide-input").first
    expect(cell.locator(".cell_input")).to_be_hidden()
    cell.get_by_text("Show the code").click()
    expect(cell.locator(".cell_input")).to_be_visible()


def test_the_next_page_link(chapter):
    chapter.click(".right-next")
    chapter.wait_for_url("**/logistic.html")


def test_the_choice_of_framework_holds_across_visits(page, site, build):
    tab = ".sd-tab-label[data-sync-id=pytorch]"
    names = [name for name in CHAPTERS if article(build, name).select(tab)]
    page.goto(f"{site}{names[0]}.html")
    page.locator(tab).first.click()
    for name in names:
        visit = page.context.new_page()
        visit.goto(f"{site}{name}.html")
        for label in visit.locator(tab).all():
            expect(label).to_be_checked()
