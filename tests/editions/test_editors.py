"""The exercise editors, with the real Python runtime behind them."""

import json

import pytest
from playwright.sync_api import expect

from bookbuild.browser.starters import needs_only_numpy, split_starter
from chapter_exercises import coding_exercises, editable_cells
from editions.contents import CHAPTERS, article
from editions.test_accessibility import PHONE, violations

expect.set_options(timeout=120_000)  # Python is slow to start on a busy CPU.

CHAPTER = "book/first-classifiers/perceptron.html"
LABEL = "ex-perceptron-update"
# Readers' browsers hold answers under this key: it can never change.
KEY = "drawing-the-line:answer:ex-perceptron-update"
EXERCISES = [e for e in coding_exercises() if needs_only_numpy(e.starter)]
EDITABLE = list(editable_cells())
RIGHT = next(e.solution for e in EXERCISES if e.label == LABEL)


class Box:
    """One exercise's controls."""

    def __init__(self, page, label=LABEL):
        self.page = page
        self.root = page.locator(f"[data-label={label}]")
        self.editor = self.root.get_by_role("textbox")
        self.verdict = self.root.get_by_role("status")
        self.output = self.root.locator(".answer-output")
        self.tick = self.root.get_by_text("Solved")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def open(self):
        self.root.locator("[name=open]").click()
        expect(self.editor).to_be_focused()
        return self

    def write(self, code):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def check(self, code=None):
        if code:
            self.write(code)
        self.press("Check")
        return self.finished()

    def finished(self):
        stop = self.root.get_by_role("button", name="Stop")
        expect(stop).to_have_attribute("aria-disabled", "true")
        return self.verdict.inner_text()


def visit(page, site):
    page.goto(site + CHAPTER)
    return Box(page)


def stored(page):
    return json.loads(page.evaluate("key => localStorage[key]", KEY))


@pytest.fixture
def no_python(page):
    """For tests of the text alone. Returns a function that mends the line."""
    page.context.route("**/*.whl?*", lambda route: route.abort())
    page.context.route("**/*.wasm?*", lambda route: route.abort())

    def mend():
        page.context.unroute("**/*.whl?*")
        page.context.unroute("**/*.wasm?*")

    return mend


@pytest.mark.parametrize("name", sorted({e.page for e in EXERCISES}))
def test_each_solution_passes_and_no_starter_does(page, site, name):
    page.goto(f"{site}book/{name}.html")
    exercises = [e for e in EXERCISES if e.page == name]
    editable = [label for label, on, _ in EDITABLE if on == name]
    assert page.locator(".answer-box").count() == len(exercises + editable)
    for label in editable:
        box = Box(page, label).open()
        box.press("Run")
        assert box.finished() == "It ran to the end.", label
        expect(box.tick).to_be_hidden()
    for exercise in exercises:
        box = Box(page, exercise.label).open()
        expect(box.editor).not_to_contain_text("check_")
        assert box.check().startswith("Not yet."), exercise.label
        answer = f"{split_starter(exercise.starter).code}\n{exercise.solution}"
        assert box.check(answer) == "Correct.", exercise.label


def test_wrong_then_endless_then_right_then_reloaded(page, site):
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    box = visit(page, site)
    page.wait_for_load_state("networkidle")
    ours = {url.split("?")[0] for url in requests if "/python/" in url}
    assert {url.split("/")[-1] for url in ours} == {
        "exercises.js",
        "exercises.css",
    }
    box.open()

    wrong = "def update(*_):\n    print('<img src=x>', end='')\n    1 / 0"
    assert "ZeroDivisionError" in box.check(wrong)
    expect(box.root.locator(".answer-traceback")).to_contain_text("line 3")
    expect(box.output).to_have_text("<img src=x>")
    expect(box.tick).to_be_hidden()
    assert "OSError" in box.check("input()")

    for endless, printed in [
        ("print('begun')\nwhile True: pass", "begun"),
        ("while True: print('more')", "The rest is left out"),
    ]:
        box.write(endless)
        box.press("Check")
        expect(box.output).to_contain_text(printed)
        box.press("Stop")
        expect(box.verdict).to_contain_text("Stopped")
        assert stored(page)["code"] == endless
        assert len(box.output.text_content()) < 21_000

    box.write(RIGHT)
    box.editor.press("ControlOrMeta+Enter")
    expect(box.verdict).to_have_text("Correct.")
    assert stored(page) == {"code": RIGHT, "passed": True}
    assert sum(".wasm" in url for url in requests) == 1
    page.reload()
    expect(box.tick).to_be_visible()
    assert box.root.locator(".answer-saved").text_content() == RIGHT


@pytest.mark.parametrize("name", CHAPTERS)
def test_every_exercise_leads_to_its_notebook(build, name):
    for exercise in article(build, name).select("div.exercise"):
        assert exercise.select_one('a[download][href$=".ipynb"]')


@pytest.mark.parametrize(
    "damage",
    [
        "import numpy\nnumpy.allclose = numpy.dot = None",
        "kept = []\nwhile True: kept.append(bytearray(50_000_000))",
        "import os; os._exit(1)",
    ],
)
def test_one_check_never_affects_the_next(page, site, damage):
    box = visit(page, site).open()
    assert box.check(damage).startswith(("Not yet.", "Python crashed"))
    assert box.verdict.inner_text().isprintable()
    assert box.check(RIGHT) == "Correct."


def test_a_slow_check_says_so_and_reset_ends_it(page, site):
    box = visit(page, site).open()
    box.write("while True: pass")
    box.press("Check")
    expect(box.verdict).to_contain_text("a loop that never ends")
    box.press("Reset")
    expect(box.verdict).to_be_empty()
    assert box.check(RIGHT) == "Correct."


def test_a_verdict_and_its_tick_follow_the_text(page, site):
    box = visit(page, site).open()
    assert box.check(RIGHT) == "Correct."
    box.editor.press("x")
    expect(box.verdict).to_be_empty()
    expect(box.tick).to_be_hidden()
    box.editor.press("Backspace")
    expect(box.tick).to_be_visible()

    for typed in [" ", "# a second try"]:
        box.press("Reset")
        box.editor.press_sequentially(typed)
    box.press("Reset")
    page.reload()
    box.open().press("Undo reset")
    expect(box.editor).to_contain_text("a second try")
    box.press("Earlier answer")
    expect(box.tick).to_be_visible()
    assert stored(page)["code"] == RIGHT


def test_penguins_load_and_torch_says_where_to_go(page, site):
    box = visit(page, site).open()
    box.check(
        "from classifiers.penguins import load_penguins\n"
        "print(load_penguins()[0].shape)\n"
        "import torch"
    )
    expect(box.output).to_have_text("(342, 2)")
    expect(box.verdict).to_contain_text("use the chapter's notebook")


def test_the_rest_of_numpy_loads_when_it_is_imported(page, site):
    box = visit(page, site).open()
    box.check(
        "import inspect, numpy as np, numpy.linalg.lapack_lite\n"
        "import numpy.ma, numpy.polynomial, numpy.testing\n"
        "from classifiers.perceptron import predict\n"
        "print(np.fft.fft([1, 1]).real, np.linalg.det(np.eye(2)))\n"
        "print(inspect.getsource(predict)[:11], np.mean.__doc__ is None)"
    )
    expect(box.output).to_have_text("[2. 0.] 1.0 def predict False")


def test_a_browser_that_cannot_compile_python_says_so(page, site):
    page.add_init_script(
        "const { compile } = WebAssembly;"
        "WebAssembly.compile = () => compile(new Uint8Array(8))"
    )
    expect(visit(page, site).open().verdict).to_contain_text("too old")


def test_checking_one_exercise_stops_another_that_hangs(page, site):
    first = visit(page, site).open()
    first.write("print('begun')\nwhile True: pass")
    first.press("Check")
    expect(first.output).to_contain_text("begun")
    label = page.locator(
        ".answer-box[data-checker*=check]"
    ).last.get_attribute("data-label")
    assert Box(page, label).open().check().startswith("Not yet.")
    expect(first.verdict).to_contain_text("Stopped")


def test_failed_downloads_can_be_tried_again(page, site, no_python):
    page.route("**/editor.js*", lambda route: route.abort(), times=1)
    box = visit(page, site)
    box.press("Solve it here")
    expect(box.verdict).to_contain_text("The editor did not load")
    box.open()
    expect(box.verdict).to_contain_text("press Check to try again")
    no_python()
    assert box.check(RIGHT) == "Correct."


@pytest.mark.usefixtures("no_python")
class TestSavedAnswers:
    def test_the_format_of_the_first_edition_is_read(self, page, site):
        box = visit(page, site)
        text = '{"code": "<b>mine</b>", "passed": true, "later": 1}'
        page.evaluate("([k, text]) => { localStorage[k] = text }", [KEY, text])
        page.reload()
        expect(box.tick).to_be_visible()
        expect(box.open().editor).to_have_text("<b>mine</b>")
        box.write("new")
        assert stored(page) == {
            "code": "new",
            "passed": False,
            "solved": "<b>mine</b>",
            "later": 1,
        }

    def test_an_unreadable_record_leaves_the_starter(self, page, site):
        box = visit(page, site)
        page.evaluate("key => { localStorage[key] = '{oops' }", KEY)
        page.reload()
        expect(box.open().editor).to_contain_text("def update")

    def test_reset_is_undone_even_after_a_reload(self, page, site):
        box = visit(page, site).open()
        box.write("mine")
        box.press("Reset")
        expect(box.editor).to_contain_text("def update")
        assert stored(page)["beforeReset"] == "mine"
        page.reload()
        box.open().press("Undo reset")
        expect(box.editor).to_have_text("mine")

    def test_a_second_tab_does_not_overwrite_the_first(self, page, site):
        first = visit(page, site).open()
        second = visit(page.context.new_page(), site).open()
        first.write("one")
        expect(second.editor).to_have_text("one")
        second.editor.press("End")
        second.editor.press_sequentially(" two")
        expect(first.editor).to_have_text("one two")
        assert stored(page)["code"] == "one two"

    @pytest.mark.parametrize("methods", [["setItem"], ["setItem", "getItem"]])
    def test_full_or_blocked_storage_is_reported(self, page, site, methods):
        page.add_init_script(
            f"""for (const name of {methods}) {{
              const real = Storage.prototype[name];
              Storage.prototype[name] = function (key, ...rest) {{
                if (key === "{KEY}") throw new DOMException("refused");
                return real.call(this, key, ...rest);
              }};
            }}"""
        )
        box = visit(page, site).open()
        box.write("mine")
        expect(box.root.get_by_role("alert")).to_contain_text("Not saved")
        with page.expect_event("dialog") as leaving:
            page.close(run_before_unload=True)
        leaving.value.dismiss()
        expect(box.editor).to_have_text("mine")


def test_the_editor_keeps_its_keys_and_can_be_left(page, site, no_python):
    box = visit(page, site).open()
    box.write("a")
    for key in ["/", "c", "ArrowLeft", "b", "Tab"]:
        page.keyboard.press(key)
    assert stored(page)["code"] == "    a/bc"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box.root.get_by_role("button", name="Check")).to_be_focused()


def test_an_open_editor_is_accessible_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    box = visit(page, site)
    overflow = "nodes => nodes.some(n => n.scrollWidth > n.clientWidth)"
    assert not page.locator(".tag_starter pre").evaluate_all(overflow)
    assert not box.open().root.locator(".cm-scroller").evaluate_all(overflow)
    box.check("def update(*_):  # note\n    print('x' * 300)\n    1 / 0")
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert violations(page) == []


@pytest.mark.parametrize("name", [CHAPTER, "book/playground.html"])
@pytest.mark.parametrize("from_disk", [True, False])
def test_controls_say_why_they_are_off(browser, build, site, name, from_disk):
    with browser.new_context(java_script_enabled=from_disk) as context:
        page = context.new_page()
        on_disk = (build / "html" / name).as_uri()
        page.goto(on_disk if from_disk else site + name)
        controls = page.locator(".runs-python").first
        expect(controls.get_by_text("These controls are off")).to_be_visible()
        expect(controls.get_by_role("button").first).to_be_disabled()
