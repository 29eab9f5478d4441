"""Every page on a phone, in both themes, and for a screen reader."""

import pytest

from bookbuild.support.npm import node_modules
from editions.contents import PAGES, article
from editions.layout import check_on_a_phone, check_on_desktops_and_paper

PHONE = {"width": 360, "height": 740}
UNFOLD = "document.querySelectorAll('details').forEach(d => d.open = true)"
# KaTeX's thousands of spans take the color of the text around them and are
# hidden from screen readers, which read the MathML beside them.
AXE = """async () => {
  const { violations } = await axe.run(
    { exclude: [".katex-html"] }, { resultTypes: ["violations"] });
  return violations
    .filter(v => ["serious", "critical"].includes(v.impact))
    .flatMap(v => v.nodes.map(n => `${v.id}: ${n.html.slice(0, 120)}`));
}"""


def violations(page):
    page.add_script_tag(path=node_modules() / "axe-core" / "axe.min.js")
    return page.evaluate(AXE)


def open_unfolded(page, address):
    page.goto(address)
    page.evaluate(UNFOLD)
    page.wait_for_load_state("networkidle")


@pytest.mark.parametrize("name", [*PAGES, "genindex", "search"])
class TestEveryPage:
    def test_on_a_desktop_in_the_light(self, page, site, name):
        open_unfolded(page, f"{site}{name}.html")
        assert page.get_attribute("html", "data-theme") == "light"
        assert violations(page) == []
        check_on_desktops_and_paper(page)

    def test_on_a_phone_in_the_dark(self, page, site, name):
        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark")
        open_unfolded(page, f"{site}{name}.html")
        assert page.get_attribute("html", "data-theme") == "dark"
        assert violations(page) == []
        check_on_a_phone(page)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_sidebars_and_the_search_box(page, site, theme):
    page.emulate_media(color_scheme=theme, reduced_motion="reduce")
    page.goto(f"{site}book/appendix/notation.html")
    assert violations(page) == []
    page.set_viewport_size(PHONE)
    for control in ".primary-toggle", ".secondary-toggle", ".search-button":
        page.click(control)
        assert violations(page) == []
        page.keyboard.press("Escape")


def test_axe_notices_faint_text(page, site):
    page.goto(f"{site}book/appendix/notation.html")
    page.add_style_tag(content="article p { color: #ccc }")
    assert any("color-contrast" in found for found in violations(page))


def test_wide_code_and_math_scroll_by_keyboard(page, site):
    page.set_viewport_size(PHONE)
    open_unfolded(page, f"{site}book/training/backpropagation.html")
    for kind in "pre", ".katex-display":
        box = page.locator(f"article {kind}[tabindex='0']").first
        box.press("ArrowRight")
        page.wait_for_function(
            "box => box.scrollLeft > 0", arg=box.element_handle()
        )


@pytest.mark.parametrize("name", PAGES)
def test_figures_are_described(build, name):
    for image in article(build, name).select("img"):
        # With no alt text, Sphinx fills in the file's name.
        assert len(image["alt"].split()) >= 6, image["alt"]
        figure = image.find_parent("figure")
        # The pictures that open the book and the playground have no number,
        # and so no caption.
        if figure and name not in ("book/index", "book/playground"):
            caption = figure.select_one(".caption-text").text
            assert image["alt"].split() != caption.split()
