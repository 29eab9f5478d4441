"""The playground, with the real Python runtime behind it."""

import re
from urllib.parse import urlsplit

import matplotlib.pyplot as plt
import pytest
from matplotlib.colors import to_rgb
from playwright.sync_api import expect

from classifiers.playground.settings import Settings, describe, parse
from classifiers.plots import COLORS
from editions.contents import PAGES, article
from editions.test_accessibility import PHONE, violations

expect.set_options(timeout=120_000)  # Python is slow to start on a busy CPU.

PIXEL = """(canvas, [x, y]) => [...canvas.getContext("2d")
  .getImageData(x * canvas.width, y * canvas.height, 1, 1).data]"""


def visit(page, site, query=""):
    page.goto(f"{site}book/playground.html?{query}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def rest(page):
    expect(page.locator(".playground")).to_have_attribute("data-state", "idle")


def press(page, name):
    button(page, name).click()
    rest(page)


def settings_in_address(page):
    return parse(urlsplit(page.url).query)


def test_a_run_learns_and_its_script_repeats_it(
    page, site, capsys, monkeypatch
):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    visit(page, site)
    page.wait_for_load_state("networkidle")
    still, count = (
        page.locator("#fig-playground-still"),
        page.locator(".count"),
    )
    expect(still).to_be_visible()
    assert sum("/python/" in url for url in requests) == 2  # script and styles

    press(page, "Step")
    press(page, "Step")
    expect(count).to_have_text("Step 2")
    expect(still).to_be_hidden()
    button(page, "Train").click()
    expect(count).to_have_text(re.compile(r"Step \d+,\d{3}"))
    press(page, "Pause")

    readings = page.locator("[data-quantity=accuracy] b").all_inner_texts()
    assert float(readings[1].strip("%")) > 90
    cells = page.locator(".confusion tbody td").all_inner_texts()
    assert f"{sum(map(int, cells[::4])) / 500:.1%}" == readings[1]
    page.get_by_text("Show the Python", exact=True).click()
    monkeypatch.setattr(plt, "show", plt.close)
    exec(page.locator(".script pre").inner_text(), {})
    assert capsys.readouterr().out.split()[2::3] == readings[:2]

    press(page, "Reset")
    expect(count).to_have_text("Step 0")
    expect(page.locator(".earlier")).to_be_visible()


def test_every_dataset_runs_with_every_model(page, site):
    visit(page, site, "points=-1_0_0,1_0_1")
    for model in "network", "softmax", "svm", "tree", "forest", "perceptron":
        page.get_by_label("Kind").select_option(model)
        for data in page.locator("#set-data option").all_inner_texts():
            page.get_by_label("Dataset").select_option(label=data)
            press(page, "Step")
            assert page.inner_text(".problem") == ""
            assert page.inner_text(".count") == "Step 1"
            assert settings_in_address(page).model == model


def shown(page, selector):
    return page.locator(f".playground {selector}:visible").all_inner_texts()


def test_each_model_shows_its_own_settings_and_panels(
    page, site, capsys, monkeypatch
):
    monkeypatch.setattr(plt, "show", plt.close)
    visit(page, site, "data=clusters&size=50&depth=2&trees=3")
    for model, settings, fact, ending in [
        ("svm", ["Bandwidth", "Seed", "C"], "Support vectors", "converged"),
        ("tree", ["Depth limit", "Seed"], "Leaves", "depth limit"),
        ("forest", ["Trees", "Depth limit", "Seed"], "Trees", "finished"),
        ("neighbors", ["Neighbors, k", "Seed"], "Votes", "nothing to train"),
    ]:
        page.get_by_label("Kind").select_option(model)
        if model == "svm":  # The later models begin as soon as they are set.
            button(page, "Train").click()
        rest(page)
        assert ending in page.inner_text(".remark")
        assert shown(page, ".setting label")[5:] == settings
        assert fact in shown(page, ".facts dt")
        assert shown(page, ".panel h2") == [
            "Decision regions",
            "Accuracy",
            "Confusion matrix",
        ]
        marks = page.get_by_label("Mark support vectors")
        assert marks.is_visible() == (model == "svm")
        exec(page.locator(".script pre").text_content(), {})
        readings = shown(page, "[data-quantity=accuracy] b")
        assert capsys.readouterr().out.split()[2::3] == readings[:2]
    expect(page.locator(".count")).to_have_text("No steps")
    expect(button(page, "Step")).to_be_disabled()

    page.get_by_label("Kind").select_option("network")
    press(page, "Reset")
    assert {"Loss", "Inside the model"} < set(shown(page, ".panel h2"))
    assert page.inner_text(".problem") == ""


def test_support_vectors_are_ringed_and_counted(page, site):
    visit(page, site, "data=drawn&model=svm&points=-1_0_0,1_0_1,0_2_1")
    press(page, "Step")
    assert shown(page, ".facts dd")[0] == "2 of 3"
    picture = "canvas => canvas.toDataURL()"
    ringed = page.locator(".plane canvas").evaluate(picture)
    page.get_by_label("Mark support vectors").uncheck()
    assert page.locator(".plane canvas").evaluate(picture) != ringed
    assert violations(page) == []


def test_a_page_that_is_reloaded_by_back_trains_again(page, site):
    visit(page, site)  # Playwright turns the back/forward cache off.
    press(page, "Step")
    page.goto(f"{site}book/index.html")
    page.go_back()
    # A page from the cache would still say how it was first reached.
    visited = "performance.getEntriesByType('navigation')[0].type"
    assert page.evaluate(visited) == "back_forward"
    press(page, "Step")
    assert page.inner_text(".problem") == ""
    expect(page.get_by_role("radio", name="Enlarge no unit")).to_be_checked()


def test_divergence_is_explained_and_mended(page, site):
    visit(page, site, "optimizer=sgd&rate=1000&decay=1")
    press(page, "Train")
    expect(page.locator(".remark")).to_contain_text("Training diverged")
    page.get_by_label("Learning rate").fill("0.1")
    page.keyboard.press("Tab")
    expect(page.locator(".count")).to_have_text(re.compile(r"Step \d{3}"))
    expect(page.locator(".remark")).to_be_empty()


def test_points_are_placed_by_pointer_and_by_keyboard(page, site):
    visit(page, site, "data=drawn&model=perceptron")
    press(page, "Train")
    expect(page.locator(".remark")).to_contain_text("Place points")
    plot = page.get_by_role("application")
    side = plot.bounding_box()["width"] - 46
    plot.click(position={"x": 44 + side / 6, "y": 2 + side / 6})
    page.get_by_role("radio", name="class 1", exact=True).check()
    for key in ["ArrowRight"] * 4 + ["ArrowDown"] * 2 + ["Enter"]:
        plot.press(key)
    expect(page.locator(".remark")).to_contain_text("has converged")
    first, second = points = settings_in_address(page).points
    assert first == pytest.approx((-2, 2, 0), abs=0.03)
    assert second == (1, -0.5, 1)
    for label, place in enumerate([(0.15, 0.05), (0.95, 0.85)]):
        shade = [byte / 255 for byte in plot.evaluate(PIXEL, place)[:3]]
        assert shade == pytest.approx(to_rgb(COLORS[label]), abs=0.02)
    press(page, "Remove all")
    assert settings_in_address(page).points == ()
    press(page, "Bring them back")
    assert settings_in_address(page).points == points


def test_a_failed_download_can_be_tried_again(page, site):
    page.route("**/numpy*", lambda route: route.fulfill(body="cut"), times=1)
    visit(page, site)
    press(page, "Train")
    expect(page.locator(".problem")).to_contain_text("arrived damaged")
    expect(page.locator("#fig-playground-still")).to_be_visible()

    held = []
    page.route("**/numpy*", lambda route: held.append(route))
    button(page, "Train").click()
    progress = re.compile(r"Downloading Python: 1\d\.\d of 1\d\.\d MB")
    expect(page.locator(".python-loading")).to_have_text(progress)
    held[0].continue_()
    expect(page.locator(".count")).not_to_have_text("Step 0")
    expect(page.locator(".problem")).to_be_empty()


def settings_in_form(page):
    query = page.evaluate(
        "`${new URLSearchParams(new FormData(document.querySelector("
        "'.playground form')))}`"
    )
    return parse(query)


def test_a_mangled_address_falls_back_to_the_defaults(page, site):
    mangled = "data=<b>&hidden=0,9&rate=1e999&size=2.5&noise=&points=x&%zz"
    visit(page, site, f"{mangled}&seed=7")
    expect(page.locator(".problem")).to_contain_text("data, size, noise")
    assert settings_in_form(page) == Settings(seed=7)


def test_a_refused_entry_leaves_the_address_alone(page, site):
    visit(page, site, "seed=1")
    rest(page)
    address = page.url
    page.get_by_label("Hidden units").fill("16,,")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Hidden units")).to_be_focused()
    assert page.url == address


def test_the_form_reads_each_preset_as_the_book_describes_it(
    page, site, build
):
    links = [
        link["href"]
        for name in PAGES
        for link in article(build, name).select(".playground-preset a")
        if link.text == "Open the playground"
    ]
    assert links
    page.route("**/runtime.json*", lambda route: None)  # No need for Python.
    for link in links:
        query = urlsplit(link).query
        visit(page, site, query)
        assert page.inner_text(".problem") == ""
        assert describe(settings_in_form(page)) == describe(parse(query))


def test_the_live_panels_are_accessible(page, site):
    visit(page, site, "data=clusters&classes=5&hidden=20,4")
    press(page, "Step")
    expect(page.locator(".spoken")).to_contain_text(
        "Step 1, training accuracy"
    )
    page.get_by_role("radio", name="Enlarge no unit").focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".plane h2")).to_have_text(
        "The probability of class 4"
    )
    page.get_by_text("Show the Python", exact=True).click()
    assert violations(page) == []
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page) == []
