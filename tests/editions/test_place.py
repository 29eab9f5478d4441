"""Back returns to a page as it was left, and a link opens a fold."""

import pytest
from playwright.sync_api import expect

CHAPTER = "book/training/frameworks.html"
STATE = """() => [...document.querySelectorAll("details, .sd-tab-set > input")]
    .map(control => control.open ?? control.checked)"""


def test_back_restores_folds_tabs_and_place(page, site):
    # The place where the reader left must win over the anchor.
    address = f"{site}{CHAPTER}#exercises"
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(address)
    page.locator(".sd-tab-label[data-sync-id=tensorflow]").first.click()
    page.locator(".enlarge").first.click()  # Its height is not restored.
    for fold in "hidden-code", "hint", "solution":
        page.locator(f"details.{fold} > summary").last.click()
    line = page.locator("details.solution > p").last
    line.evaluate("line => line.scrollIntoView({block: 'center'})")
    state, top = page.evaluate(STATE), line.bounding_box()["y"]
    page.evaluate("window.isCached = true")

    page.goto(f"{site}credits.html")
    page.evaluate("localStorage.clear()")
    page.go_back()
    # Playwright starts Chromium with its back/forward cache off.
    assert page.evaluate("window.isCached") is None
    page.evaluate("document.fonts.ready.then(() => {})")
    assert page.evaluate(STATE) == state
    assert line.bounding_box()["y"] == pytest.approx(top, abs=2)

    page.goto(f"{site}credits.html")
    page.goto(address)
    expect(page.locator("article details[open]")).to_have_count(0)


def test_a_link_opens_the_fold_around_its_target(page, site):
    page.goto(site + CHAPTER)
    target = page.locator("details.solution pre[id]").first
    anchor = target.get_attribute("id")
    page.goto(f"{site}credits.html")
    page.goto(f"{site}{CHAPTER}#{anchor}")
    expect(target).to_be_in_viewport()
    # Chromium opens a fold for what is inside it, but not for the fold.
    page.locator("details.hint").last.evaluate("fold => fold.id = 'fold'")
    page.evaluate("location.hash = 'fold'")
    expect(page.locator("#fold > p").first).to_be_in_viewport()
