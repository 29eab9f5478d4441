"""Checks that nothing on an open page is cut off."""

from pathlib import Path

MEASURES = Path(__file__).with_suffix(".js").read_text("utf-8")
BOXES = ":is(pre, .katex-display, .pst-scrollable-table-container)"
# A4, the narrower of the usual papers, less the margins in print.css.
PAPER = 657


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 740})


def measurer(page):
    """A function that calls one of those in layout.js."""
    measures = page.evaluate_handle(MEASURES)
    return lambda *call: measures.evaluate(
        "(measures, [name, argument]) => measures[name](argument)", list(call)
    )


def check_on_desktops_and_paper(page):
    measure = measurer(page)
    measure("unfold")
    for width in 1920, 1280, 1024:
        resize(page, width)
        cut = measure("overflowing", ".katex-display")
        assert not cut, f"too wide at {width} px, so break with \\\\: {cut}"
    parted = measure("partedFormulas")
    assert not parted, f"parted from their punctuation: {parted}"
    page.emulate_media(media="print")
    resize(page, PAPER)
    cut = measure("overflowing", BOXES)
    assert not cut, f"too wide for paper: {cut}"


def check_on_a_phone(page):
    measure = measurer(page)
    measure("unfold")
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width == 360, f"the page is {width} px wide"
    parted = measure("partedFormulas")
    assert not parted, f"parted from their punctuation: {parted}"
    broken = measure("brokenCode")
    assert not broken, f"broken inside a word: {broken}"
    unmarked = measure("overflowing", f":not(.more-right) > {BOXES}")
    assert not unmarked, f"no sign that they scroll: {unmarked}"
