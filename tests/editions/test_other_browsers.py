"""Reading, an exercise and the playground, in Firefox and in WebKit."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from editions.layout import MEASURES
from editions.test_editors import CHAPTER, KEY, LABEL, RIGHT

ADVICE = "is missing: docs/building.md says what `make test-book` needs"


def program(*names):
    paths = list(filter(None, map(shutil.which, names)))
    assert paths, f"{names[0]} {ADVICE}"
    return paths[0]


def firefox(display):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"))
    return webdriver.Firefox(options, service)


def webkit(display):
    found = list(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    assert found, f"WebKit's MiniBrowser {ADVICE}"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(found[0])
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(
        program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(scope="module")
def display():
    """A screen for WebKit, which cannot run without one."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1400x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request, display):
    with request.param(display) as driver:
        yield driver


def find(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector)


def wait(driver, condition):
    WebDriverWait(driver, 180).until(lambda _: condition())


def visit(driver, address):
    """WebKit's driver can return while the last page is still there."""
    driver.execute_script("window.visited = true")
    driver.get(address)
    loaded = "return !window.visited && document.readyState === 'complete'"
    patient = WebDriverWait(driver, 180, 0.1, [JavascriptException])
    patient.until(lambda _: driver.execute_script(loaded))


def press(driver, selector):
    button = find(driver, selector)
    wait(driver, lambda: button.is_displayed() and button.is_enabled())
    script = (
        "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})"
    )
    driver.execute_script(script, button)
    button.click()


def test_formulas_wrap_and_keep_their_punctuation(driver, site):
    visit(driver, f"{site}book/first-classifiers/softmax.html")
    script = """const [source, done] = arguments, measures = eval(source);
        const article = document.querySelector("article");
        article.style.width = "300px";
        measures.unfold().then(() => done([
            measures.wrappedFormulas(),
            measures.partedFormulas(),
            article.scrollWidth,
        ]));"""
    wrapped, parted, width = driver.execute_async_script(script, MEASURES)
    assert wrapped > 5
    assert parted == []
    assert width < 316  # A phone's margin is 16 px.


def test_a_chapter_has_its_fonts_and_figures(driver, site):
    visit(driver, site + CHAPTER)
    fonts = """return [...document.fonts]
        .filter(font => font.status === "loaded").map(font => font.family)"""
    for family in ["Source Serif 4", "BookMath_Math"]:
        wait(driver, lambda f=family: f in str(driver.execute_script(fonts)))
    image = find(driver, "article figure img")
    driver.execute_script("arguments[0].scrollIntoView()", image)
    wait(driver, lambda: image.get_property("naturalWidth") > 0)
    page = find(driver, "html")
    assert page.get_property("scrollWidth") == page.get_property("clientWidth")


def test_an_exercise_is_checked(driver, site):
    visit(driver, site + CHAPTER)
    saved = json.dumps({"code": RIGHT, "passed": False})
    driver.execute_script("localStorage.setItem(...arguments)", KEY, saved)
    visit(driver, site + CHAPTER)
    box = f"[data-label={LABEL}]"
    press(driver, f"{box} [name=open]")
    press(driver, f"{box} [name=check]")
    verdict = find(driver, f"{box} .answer-verdict")
    wait(
        driver,
        lambda: verdict.get_attribute("data-kind") in {"right", "wrong"},
    )
    assert verdict.text == "Correct."


def test_the_playground_trains(driver, site):
    visit(driver, f"{site}book/playground.html?data=penguins")
    press(driver, ".playground [name=train]")
    count = find(driver, ".playground .count")
    wait(driver, lambda: int(count.text.split()[1].replace(",", "")) > 50)
    press(driver, ".playground [name=pause]")
