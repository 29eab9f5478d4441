"""The instructors' page against itself, and against the chapters' code."""

import re
from collections import Counter

import pytest

from bookbuild.assignments.sources import PYTHON, sections, solution
from bookbuild.support.imports import as_python, imported_names, libraries
from chapter_exercises import BOOK, CELL, EXERCISE

PAGE = (BOOK / "appendix/instructors.md").read_text("utf-8")
ROMAN = ["I", "II", "III", "IV", "V", "VI"]
WORDS = {"three": 3, "four": 4, "six": 6, "fourteen": 14}


def numbers(text):
    return set(map(int, re.findall(r"\d+", text)))


def table(first_heading):
    text = PAGE[PAGE.index(f"\n| {first_heading} |") + 1 :].split("\n\n")[0]
    rows = [line.split("|")[1:-1] for line in text.splitlines()]
    return [[cell.strip() for cell in row] for row in [rows[0], *rows[2:]]]


def promised(pattern):
    return WORDS[re.search(pattern, " ".join(PAGE.split()))[1]]


def source(row):
    (path,) = BOOK.glob(f"*/{re.search('<ch-(.+?)>', row[0])[1]}.md")
    return path.read_text("utf-8")


def cells(text):
    """The code of each cell, without the options above it."""
    options = re.compile(r"\A(---\n.*?\n---\n|(:[^\n]*\n)+)", re.S)
    return [options.sub("", cell) for cell in CELL.findall(text)]


ROWS = dict(enumerate(table("Chapter")[1:], start=1))
TEXTS = {n: source(row) for n, row in ROWS.items()}
HOURS = {n: int(row[3].split()[0]) for n, row in ROWS.items()}
BUILDS_ON = {n: numbers(row[1].partition("(")[0]) for n, row in ROWS.items()}
TASKS = dict(zip(ROMAN, sections("assignment").items(), strict=True))
PLANS = {
    name: [week for week in weeks if week]
    for name, *weeks in list(zip(*table("Week"), strict=True))[1:]
}
#: The first chapter to print a listing from each module.
PRINTED_IN = {
    f"classifiers.{path.replace('/', '.')}": n
    for n in reversed(TEXTS)
    for path in re.findall(r"include\} \S+/classifiers/(\S+)\.py", TEXTS[n])
}


def with_foundations(chapters):
    return set(chapters).union(
        *(with_foundations(BUILDS_ON[n]) for n in chapters)
    )


def chapters_used(code):
    """The chapters that print the modules which this code imports."""
    names = {n for cell in code for n in imported_names(as_python(cell))}
    names |= {name.rpartition(".")[0] for name in names}
    return {PRINTED_IN[name] for name in names & PRINTED_IN.keys()}


def follows(numeral):
    text = TASKS[numeral][1]
    return numbers(re.search(r"This assignment follows (.*)", text)[1])


def lessons(week):
    """Each chapter of a week, with the hours that it gets."""
    listed = week.partition(";")[0]
    for item in [] if listed == "review" else listed.split(", "):
        hours, n = re.fullmatch(r"(?:(\d) hours? of )?(\d+)", item).groups()
        yield int(n), int(hours or HOURS[int(n)])


def due(week):
    return re.findall(r"assignment (\w+) due", week)


@pytest.mark.parametrize("n", ROWS)
def test_a_chapter_imports_only_from_what_it_builds_on(n):
    listed = numbers(ROWS[n][1])
    assert all(earlier < n for earlier in listed)
    assert chapters_used(cells(TEXTS[n])) <= {n} | with_foundations(listed)


@pytest.mark.parametrize("numeral", TASKS)
def test_an_assignment_imports_only_from_what_it_follows(numeral):
    used = chapters_used(solution(TASKS[numeral][0])[1::2])
    assert used and used <= with_foundations(follows(numeral))


@pytest.mark.parametrize("plan", PLANS)
def test_a_plan_adds_up(plan):
    length = "a unit" if plan == "Short plan" else "a semester"
    assert len(PLANS[plan]) == promised(rf"{length} of (\w+) weeks")
    taught, finished = Counter(), set()
    for week in PLANS[plan]:
        for numeral in due(week):  # Only earlier weeks count.
            assert with_foundations(follows(numeral)) <= finished, week
        total = sum(hours for _, hours in lessons(week))
        assert total <= promised(r"at most (\w+) hours of class a week"), week
        for n, hours in lessons(week):
            assert BUILDS_ON[n] <= finished, week
            taught[n] += hours
            if taught[n] == HOURS[n]:
                finished.add(n)
    assert taught == {n: HOURS[n] for n in taught}


def test_every_assignment_is_in_a_plan():
    weeks = [week for plan in PLANS.values() for week in plan]
    assert {numeral for week in weeks for numeral in due(week)} == set(ROMAN)


def test_the_course_in_machine_learning_never_imports_tensorflow():
    def needs_it(code):
        return bool(libraries(*code) & {"tensorflow", "keras"})

    said = re.search(r"Chapters ([\d,\sand]+) are the only ones", PAGE)[1]
    assert {n for n in TEXTS if needs_it(cells(TEXTS[n]))} == numbers(said)
    weeks = PLANS["Machine learning"]
    assert {n for week in weeks for n, _ in lessons(week)} & numbers(said) == {
        5
    }

    handout = sections("handout")["chapter-5"]
    code = PYTHON.findall(handout)
    tasks = {label: task for label, task, _ in EXERCISE.findall(TEXTS[5])}
    for label in re.findall(r"`(ex-\S+)`", handout):
        # Such a cell stands alone, and uses none of the chapter's imports.
        assert re.search(r":tags: \[(starter|editable)\]", tasks[label])
        code += cells(tasks[label])
    for numeral in (numeral for week in weeks for numeral in due(week)):
        code += solution(TASKS[numeral][0])[1::2]
    code += cells((BOOK / "more-classifiers/choosing.md").read_text("utf-8"))
    assert not needs_it(code)
