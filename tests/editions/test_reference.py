"""The appendix that documents the package."""

import re
from importlib import import_module
from inspect import ismodule

from bs4 import BeautifulSoup

from chapter_exercises import BOOK

IMPORT = re.compile(r"^from (classifiers\S*) import (\([^)]*\)|.+)", re.M)


def entries(build):
    page = (build / "html/book/appendix/api.html").read_text("utf-8")
    return BeautifulSoup(page, "html.parser")("dt")


def names_in_use(text):
    """Each name that a page imports, or takes from a module that it does."""
    for module, listed in IMPORT.findall(text):
        for item in re.findall(r"\w+(?: as \w+)?", listed):
            name, alias = item.split()[0], item.split()[-1]
            found = getattr(__import__(module, fromlist=[name]), name)
            if not ismodule(found):
                yield f"{module}.{name}"
                continue
            for member in re.findall(rf"(?<![\w./]){alias}\.(\w+)", text):
                if hasattr(found, member):
                    yield f"{found.__name__}.{member}"


def test_the_reference_shows_real_signatures(build):
    texts = [entry.text for entry in entries(build)]
    assert any("NetworkClassifier(hidden=(64,)" in text for text in texts)
    assert not any("*args" in text for text in texts)


def test_the_reference_has_every_name_that_a_chapter_uses(build):
    def resolve(dotted):
        module, _, name = dotted.rpartition(".")
        return name, id(getattr(import_module(module), name))

    shown = {
        resolve(entry["id"])
        for entry in entries(build)
        if entry.has_attr("id") and not entry.find_parent("dd")
    }
    used = {
        name
        for page in BOOK.rglob("*.md")
        for name in names_in_use(page.read_text("utf-8"))
        if not name.startswith("classifiers.exercises.")  # the checkers
    }
    assert len(used) > 100
    used |= {"classifiers.tables.options.Options"}
    used |= {"classifiers.tables.messages.TableError"}
    assert sorted(name for name in used if resolve(name) not in shown) == []
