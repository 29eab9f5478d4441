"""The playground's form, address and run agree, and are in view together."""

from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from classifiers.playground.frames import frame
from classifiers.playground.run import Run
from classifiers.playground.settings import Settings, parse
from editions.test_accessibility import PHONE, violations
from editions.test_playground import (
    button,
    press,
    rest,
    settings_in_address,
    settings_in_form,
    shown,
    visit,
)

# Addresses of version 1, and the settings that they have always meant.
VERSION_1 = {
    "data=xor&hidden=4&rate=0.03": Settings(
        "xor", 2, 0.3, hidden=(4,), rate=0.03
    ),
    "data=xor&classes=4": Settings("xor", 2, 0.3),
    "noise=0.1&data=clusters&classes=5": Settings("clusters", 5, 0.1),
    "data=penguins&model=perceptron&seed=3": Settings(
        "penguins", 2, model="perceptron", seed=3
    ),
    "data=drawn&classes=3&points=1.5_-2_0,0_1_2&model=softmax": Settings(
        "drawn", model="softmax", points=((1.5, -2, 0), (0, 1, 2))
    ),
    "data=circles&classes=4&size=50&noise=0&model=network&hidden=8%2C+4"
    "&activation=relu&seed=9&optimizer=rmsprop&rate=1e-3&batch=7&decay=0.1": (
        Settings(
            "circles",
            4,
            0,
            50,
            "network",
            (8, 4),
            "relu",
            "rmsprop",
            0.001,
            7,
            0.1,
            9,
        )
    ),
}


def edit(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")


def choose(page, label, value):
    page.get_by_label(label).select_option(value)
    rest(page)


def run_to(page, step):
    page.get_by_label("Run to step").fill(str(step))
    page.keyboard.press("Enter")


def assert_all_show(page, settings):
    """The form, the address, the readings and the script."""
    expect(page.locator(".count")).to_have_text(f"Step {settings.step:,}")
    rest(page)
    assert settings_in_address(page) == settings
    assert settings_in_form(page) == replace(settings, step=0)
    run = Run(settings)
    run.advance(settings.step)
    assert shown(page, "[data-quantity=loss] b") == [
        f"{score['loss']:#.3g}" for score in frame(run)["scores"].values()
    ]
    assert f"\nsteps = {settings.step}\n" in page.text_content(".script pre")


def is_in_view(page, selector):
    box = page.locator(selector).bounding_box()
    top, bottom = box["y"], box["y"] + box["height"]
    return top >= 48 and bottom <= page.viewport_size["height"]  # the top bar


def test_version_1_addresses_keep_their_meaning_and_show_no_still(page, site):
    page.route("**/runtime.json*", lambda route: None)  # Python never arrives.
    for query, settings in VERSION_1.items():
        visit(page, site, query)
        assert settings_in_form(page) == settings
        assert page.inner_text(".problem") == ""
        expect(page.locator("#fig-playground-still")).to_be_hidden()
    page.set_viewport_size(PHONE)
    visit(page, site, "data=xor&step=500")
    expect(page.locator(".transport .python-loading")).to_be_in_viewport()
    visit(page, site, "utm_source=course")
    expect(page.locator("#fig-playground-still")).to_be_visible()
    page.get_by_label("Dataset").select_option("xor")
    expect(page.locator("#fig-playground-still")).to_be_hidden()


def test_a_link_from_disk_shows_no_still_either(page, build):
    page.goto(f"{(build / 'html/book/playground.html').as_uri()}?data=xor")
    expect(page.locator("#fig-playground-still")).to_be_hidden()


def test_a_lecture_on_a_projector(page, site):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, site, "data=xor&hidden=4&step=37")
    settings = parse("data=xor&hidden=4&step=37")
    assert_all_show(page, settings)
    for part in ".settings", ".transport", ".plane canvas":
        assert is_in_view(page, part), part
    form = page.locator(".settings")
    assert form.evaluate("form => form.scrollHeight == form.clientHeight")

    for step in 150, 20:
        run_to(page, step)
        assert_all_show(page, settings := replace(settings, step=step))

    # A refused entry stops every button, and says why.
    rate = page.get_by_label("Learning rate")
    edit(page, "Learning rate", "0")
    for name in "Train", "Step", "Go":
        press(page, name)
        expect(rate).to_be_focused()
    expect(rate).to_have_accessible_description(
        "Enter a number from 0.00001 to 1000."
    )
    expect(page.locator("#fault-rate")).to_be_visible()
    assert violations(page) == []
    edit(page, "Learning rate", "0.01")
    expect(page.locator("#fault-rate")).to_be_empty()
    assert_all_show(page, settings)

    # An anchor leaves the run alone. Back and Forward restore each entry's.
    page.evaluate("location.hash = 'things-to-try'")
    assert_all_show(page, settings)
    edit(page, "Seed", "5")
    assert_all_show(page, later := replace(settings, seed=5, step=0))
    page.go_back()
    assert_all_show(page, settings)
    page.go_forward()
    assert_all_show(page, later)

    # A long way can be given up, and the address then names the step reached.
    run_to(page, 1_000_000)
    expect(page.locator(".seeking")).to_contain_text("step 1,000,000")
    expect(page.locator(".seeking progress")).not_to_have_js_property(
        "value", 0
    )
    press(page, "Pause")
    expect(page.locator(".seeking")).to_be_hidden()
    step = settings_in_address(page).step
    assert 0 < step < 1_000_000
    assert page.inner_text(".count") == f"Step {step:,}"

    expect(page.locator(".unstable")).to_be_hidden()
    choose(page, "Dataset", "spirals")
    choose(page, "Optimizer", "sgd")
    edit(page, "Hidden units", "16,16")
    edit(page, "Learning rate", "3")
    run_to(page, 300)
    rest(page)
    expect(page.locator(".unstable")).to_be_visible()

    page.get_by_text("Show the Python", exact=True).click()
    copy = page.locator(".script .copybtn")
    expect(copy).to_have_css("opacity", "1")
    assert copy.locator("svg").bounding_box()["width"] > 12
    copy.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.strip() == page.text_content(".script pre").strip()
    assert "This run is unstable" in copied


@pytest.fixture
def phone(browser):
    with browser.new_context(viewport=PHONE, has_touch=True) as context:
        yield context.new_page()


def test_drawing_on_a_phone(phone, site):
    page = phone
    points = ((-2, 2, 0), (2, 2, 1), (0, 0, 1), (0.1, -2, 0), (2, -2, 3))
    text = ",".join("_".join(map(str, point)) for point in points)
    visit(page, site, f"data=drawn&classes=4&points={text}")
    rest(page)
    page.get_by_label("Dataset").scroll_into_view_if_needed()
    assert not is_in_view(page, ".plane canvas")
    button(page, "Train").tap()
    expect(page.locator(".plane canvas")).to_be_in_viewport(ratio=1)
    press(page, "Pause")

    # The points and the number of classes outlast other choices and a reload.
    choose(page, "Dataset", "xor")
    choose(page, "Kind", "perceptron")
    page.reload()
    choose(page, "Dataset", "drawn")
    assert settings_in_address(page).points == points
    expect(page.locator(".unseen")).to_contain_text("not shown: 1")

    def left():
        rest(page)
        return [points.index(p) for p in settings_in_address(page).points]

    plot = page.get_by_role("application")
    side = plot.bounding_box()["width"] - 46

    def at(x, y):
        return {"x": 44 + side * (3 + x) / 6, "y": 2 + side * (3 - y) / 6}

    page.get_by_role("radio", name="eraser").check()
    plot.tap(position=at(2, -2))  # Only the unseen point is here.
    assert left() == [0, 1, 2, 3, 4]
    press(page, "Remove all")
    assert left() == [4]
    press(page, "Remove last point")
    assert left() == [4]
    press(page, "Bring them back")
    assert left() == [4, 0, 1, 2, 3]
    plot.tap(position=at(-1.8, 2.1))
    assert left() == [4, 1, 2, 3]
    plot.click(position=at(2, 2))
    assert left() == [4, 2, 3]
    plot.press("Delete")  # The keyboard's cursor begins at the origin.
    assert left() == [4, 3]
    press(page, "Remove last point")
    assert left() == [4]

    choose(page, "Kind", "network")
    expect(page.get_by_label("Classes").first).to_have_value("4")
    expect(page.locator(".unseen")).to_be_hidden()
    assert "preferred" not in urlsplit(page.url).query
