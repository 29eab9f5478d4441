"""The page "My work": its list, the download, and loading a file."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bookbuild.browser.starters import needs_only_numpy, split_starter
from chapter_exercises import coding_exercises
from editions.contents import article
from editions.test_editors import CHAPTER, LABEL, Box

PREFIX = "drawing-the-line:answer:"
# Readers hold files like this one: it must always load, and never change.
VERSION_1 = Path(__file__).with_name("answers-1.json").read_bytes()
ANSWERS = json.loads(VERSION_1)["answers"]
EXERCISES = {e.label: e for e in coding_exercises()}
STARTER = split_starter(EXERCISES[LABEL].starter).code


def file_of(answers, **changes):
    content = json.loads(VERSION_1) | {"answers": answers} | changes
    return json.dumps(content).encode()


class Work:
    def __init__(self, page):
        self.page = page
        self.message = page.locator(".progress-message")

    def keep(self, answers):
        """Make these the only saved answers."""
        self.page.evaluate(
            """entries => {
              localStorage.clear();
              for (const [key, text] of entries) localStorage[key] = text;
              dispatchEvent(new Event("storage"));
            }""",
            [[PREFIX + k, json.dumps(v)] for k, v in answers.items()],
        )

    def stored(self):
        texts = self.page.evaluate("({ ...localStorage })")
        return {
            key.removeprefix(PREFIX): json.loads(text)
            for key, text in texts.items()
            if key.startswith(PREFIX)
        }

    def load(self, content):
        self.message.evaluate("message => { message.textContent = '' }")
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Load answers").click()
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": content}
        chooser.value.set_files(file)
        expect(self.message).not_to_be_empty()
        return self.message.inner_text()

    def state(self, label):
        return self.page.locator(f"[data-label={label}] .progress-state")


@pytest.fixture
def work(page, site):
    page.goto(f"{site}book/progress.html")
    return Work(page)


def test_every_checked_exercise_is_listed(build):
    rows = article(build, "book/progress").select(".progress-list li")
    listed = {row.a["href"]: row for row in rows}
    assert len(rows) == len(EXERCISES)
    for label, exercise in EXERCISES.items():
        row = listed[f"{exercise.page}.html#{label}"]
        is_here = needs_only_numpy(exercise.starter)
        assert row.has_attr("data-label") == is_here
        assert bool(row.select('a[href*="/labs/"]')) != is_here


def test_the_notice_is_on_the_page_and_beside_each_editor(build):
    chapter = article(build, CHAPTER.removesuffix(".html"))
    boxes = chapter.select(".answer-box")
    assert boxes
    assert all(box.select('a[href$="/progress.html"]') for box in boxes)
    for place in [article(build, "book/progress"), *boxes]:
        assert "only in this browser. Safari deletes" in place.text


def test_version_1_loads_and_is_downloaded_unchanged(page, work):
    download = page.get_by_role("button", name="Download my answers")
    download.click()
    expect(work.message).to_contain_text("no answers yet")
    expect(work.state(LABEL)).to_have_text("Not started")

    assert "no editor for 1 of" in work.load(VERSION_1)
    assert work.stored() == ANSWERS
    expect(work.state(LABEL)).to_have_text("✓ Solved")
    expect(work.state("ex-perceptron-pocket")).to_have_text(
        "Changed since solved, with 2 earlier answers"
    )
    expect(page.locator(".progress-total")).to_contain_text("solved 1 of")
    page.evaluate("localStorage.unrelated = 'kept out'")
    with page.expect_download() as saving:
        download.click()
    assert saving.value.suggested_filename == "drawing-the-line-answers.json"
    saved = saving.value.path().read_text("utf-8")
    assert saved.splitlines() == VERSION_1.decode().splitlines()


def answer(code, passed=False, **fields):
    return {"code": code, "passed": passed, **fields}


# This browser's answer, the file's, and what they give.
MERGES = [
    (answer("a"), answer("b"), answer("a", beforeReset="b")),
    (answer("a"), answer("a", True), answer("a", True)),
    (answer("a"), answer("b", True), answer("b", True, beforeReset="a")),
    (answer("a", True), answer("b", True), answer("a", True, beforeReset="b")),
    (answer("a"), answer(STARTER), answer("a")),
    (
        answer(STARTER, beforeReset="a"),
        answer("b"),
        answer("b", beforeReset="a"),
    ),
    (
        answer("a", solved="b"),
        answer("b", True),
        answer("a", solved="b", beforeReset="b"),
    ),
    (
        answer("a", solved="s", beforeReset="c", mine=1),
        answer("b", solved="t", beforeReset="d", older=["a", "c"], theirs=2),
        answer("a", solved="s", beforeReset="b", older=["d", "t", "c"])
        | {"mine": 1, "theirs": 2},
    ),
]


def test_a_merge_keeps_both_sides_and_a_second_load_changes_nothing(work):
    for mine, theirs, both in MERGES:
        work.keep({LABEL: mine, "ex-other": answer("untouched")})
        for _ in range(2):
            message = work.load(file_of({LABEL: theirs}))
            assert work.stored() == {
                LABEL: both,
                "ex-other": answer("untouched"),
            }
        assert "nothing new" in message


def test_an_open_editor_reaches_the_loaded_answer_as_text(page, site, work):
    page.context.route("**/*.wasm?*", lambda route: route.abort())
    chapter = page.context.new_page()
    chapter.goto(site + CHAPTER)
    box = Box(chapter).open()
    box.write("mine")
    expect(work.state(LABEL)).to_have_text("Started")
    markup = "<img src=x onerror=alert(1)>"
    work.load(file_of({LABEL: answer(markup), markup: answer("x")}))
    assert page.locator("article img").count() == 0
    for shown in markup, "mine":
        box.press("Earlier answer")
        expect(box.editor).to_have_text(shown)


def test_a_bad_file_changes_nothing(work):
    mine = {LABEL: answer("mine")}
    work.keep(mine)
    for content, words in [
        (b"", "damaged"),
        (VERSION_1[:200], "damaged"),
        (b"PK\x03\x04\xff\xfe", "damaged"),
        (b"null", "not a file of this book"),
        (b'{"cells": [], "nbformat": 4}', "not a file of this book"),
        (file_of(ANSWERS, version=2), "newer edition"),
        (file_of(ANSWERS, version="1"), "damaged"),
        (file_of([answer("a")]), "damaged"),
        (file_of(None), "damaged"),
        (file_of(ANSWERS | {"ex-last": {"code": 1}}), "damaged"),
        (VERSION_1 + b" " * 20_000_000, "too large"),
        # Chromium stores about five million characters.
        (file_of(ANSWERS | {"ex-last": answer("x" * 6_000_000)}), "is full"),
    ]:
        message = work.load(content)
        assert words in message
        assert message.endswith("Nothing was changed.")
        assert work.stored() == mine
