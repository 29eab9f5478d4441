"""Figures that move, as a reader uses them."""

import math

import pytest
from playwright.sync_api import expect

from benchmarks.weight import kilobytes
from editions.contents import CHAPTERS, PAGES, article

OPENING = "book/index.html"


class Figure:
    def __init__(self, figure):
        self.box = figure
        self.image = figure.locator("img")
        self.slider = figure.get_by_role("slider").last
        self.text = figure.locator("output")
        controls = figure.locator(".moving-controls")
        self.texts = figure.locator(".frame-text > span").all_text_contents()
        self.folder = controls.get_attribute("data-frames").lstrip("./")

    def button(self, name):
        return self.box.locator(f"[name={name}]").last

    def shows(self, n):
        expect(self.image).to_have_js_property("complete", True)
        self.box.page.wait_for_function(
            "([image, end]) => image.src.endsWith(end)",
            arg=[self.image.element_handle(), f"{self.folder}{n}.svg"],
        )
        expect(self.text).to_have_text(self.texts[n])


def opened(page, address):
    page.goto(address)
    return Figure(page.locator("figure.moving").first)


@pytest.fixture(scope="module")
def controls(build):
    return {
        name: article(build, name).select("figure.moving .moving-controls")
        for name in PAGES
    }


def test_at_least_18_chapters_have_one(controls):
    assert sum(bool(controls[name]) for name in CHAPTERS) >= 18


def test_each_has_all_its_frames_within_a_megabyte(build, controls):
    for name, found in controls.items():
        for box in found:
            folder = (build / "html" / name).parent / box["data-frames"]
            count = math.prod(int(s["max"]) + 1 for s in box("input"))
            files = {folder / f"{n}.svg" for n in range(count)}
            assert set(folder.iterdir()) == files
            assert len(box.select(".frame-text > span")) == count
            assert len({file.read_bytes() for file in files}) > count / 2
            assert kilobytes(files) <= 1000, box.parent["id"]


def test_frames_load_on_first_use_and_nothing_plays_unasked(page, site):
    asked = set()
    page.on("request", lambda request: asked.add(request.url))
    figure = opened(page, site + OPENING)
    start = figure.slider.get_attribute("value")
    page.clock.install()
    figure.image.hover()
    page.clock.run_for(10_000)
    expect(figure.button("play")).to_have_attribute("aria-pressed", "false")
    assert figure.slider.input_value() == start
    assert not [url for url in asked if "_frames" in url]
    with page.expect_request(f"**/{figure.folder}0.svg"):
        figure.slider.focus()


def test_keys_and_buttons_work_from_a_folder_on_disk(page, build):
    figure = opened(page, (build / "html" / OPENING).as_uri())
    last = len(figure.texts) - 1
    for key, n in {"Home": 0, "ArrowRight": 1, "End": last}.items():
        figure.slider.press(key)
        figure.shows(n)
    expect(figure.slider).to_have_attribute("aria-valuetext", "600")
    for name, n in [("on", last), ("back", last - 1), ("back", last - 2)]:
        figure.button(name).click()
        figure.shows(n)


def test_play_stops_at_the_end_on_request_and_at_a_touch(page, site):
    figure = opened(page, site + OPENING)
    play, last = figure.button("play"), len(figure.texts) - 1
    figure.slider.fill(str(last - 2))
    play.click()
    figure.shows(last)
    expect(play).to_have_attribute("aria-pressed", "false")
    page.clock.install()
    for interrupt in [play.click, lambda: figure.slider.press("Home")]:
        figure.slider.fill(str(last))
        play.click()
        expect(play).to_have_attribute("aria-pressed", "true")
        interrupt()
        expect(play).to_have_attribute("aria-pressed", "false")
        at = figure.slider.input_value()
        page.clock.run_for(5000)
        assert int(at) < last
        assert figure.slider.input_value() == at


def test_a_frame_that_fails_to_load_says_so_and_is_tried_again(page, site):
    figure = opened(page, site + OPENING)
    page.route("**/_frames/**/0.svg", lambda route: route.abort())
    figure.slider.press("Home")
    expect(figure.text).to_have_text("This frame could not be loaded.")
    page.unroute("**/_frames/**/0.svg")
    figure.button("back").click()
    figure.shows(0)


def test_on_a_phone_each_follows_a_touch_and_keeps_its_size(
    browser, site, controls
):
    phone = browser.new_context(
        viewport={"width": 360, "height": 740}, has_touch=True
    )
    page = phone.new_page()
    for name in filter(controls.get, controls):
        page.goto(f"{site}{name}.html")
        page.evaluate("document.fonts.ready")
        for box in page.locator("figure.moving").all():
            figure = Figure(box)
            before = box.bounding_box()["height"]
            for slider in box.get_by_role("slider").all():
                width = slider.bounding_box()["width"]
                assert width >= 130
                slider.tap(position={"x": 1, "y": 20})
                slider.tap(position={"x": width - 1, "y": 20})
            figure.shows(len(figure.texts) - 1)
            after = box.bounding_box()["height"]
            assert after == pytest.approx(before, abs=1), (name, figure.text)
    phone.close()
