import pytest

from bookbuild.settings.checking import faults
from tiny_book import Book, cell

UNDER = "sphinx:\n  config:\n    "


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("show_solutions: false", "under sphinx: config:"),
        ("sphinx:\n  show_solutions: false", "under sphinx: config:"),
        ("html:\n  hide_solutions: true", "write show_solutions"),
        (UNDER + "show-solution: false", "write show_solutions"),
        (UNDER + "show_soltuions: false", "write show_solutions"),
        (UNDER + 'show_solutions: "false"', "true or false"),
        (UNDER + "show_solutions:", "true or false"),
        (UNDER + "answers: false", "answers is not a setting"),
        (UNDER + "show_solutions: false\nsphinx: {}", "sphinx is set twice"),
        ("licence: MIT", "write license under"),
        ("baseurl: https://example.org", "under html:"),
        ("copyright: 2027", "text, in quotes"),
    ],
)
def test_a_setting_that_would_be_ignored_is_named(text, message):
    (fault,) = faults(text, {"language"})
    assert message in fault


def test_good_settings_pass():
    text = f"author: A\n{UNDER}show_solutions: no\n    language: en"
    assert list(faults(text, {"language"})) == []


def test_nothing_is_built_from_bad_settings_or_an_unlisted_page(tmp_path):
    book = Book(tmp_path)
    good = book.read("_config.yml")
    book.append("_config.yml", "show_solutions: false\n")
    assert "_config.yml: show_solutions has no effect" in book.fail()
    book.write("_config.yml", good)
    book.write("book/three.md", book.read("book/two.md") + cell("1"))
    log = book.fail()
    assert "book/three.md is not in _toc.yml" in log
    assert "ran book/" not in log
    assert not list(tmp_path.glob("_build/html/**/*.html"))
