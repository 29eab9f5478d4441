"""`classifiers mark`, on a folder as a course site gives it."""

import csv
import io
import zipfile
from pathlib import Path

import pytest

from classifiers.commands import main
from classifiers.marking.catalog import EXERCISES
from classifiers.marking.results import feedback_paths
from handing_in import (
    BY_NAME,
    RIGHT,
    STARTER,
    UNTOUCHED,
    UPDATE,
    WRONG,
    downloaded,
    notebook,
)

LABEL = UPDATE.label


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(files):
    for name, content in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(content.encode() if is_text else content)


def zipped(*members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members:
            archive.writestr(name, text)
    return content.getvalue()


def mark(*options, out="marks.csv"):
    assert main(["mark", "class", "--out", out, *options]) == 0
    with Path(out).open(encoding="utf-8-sig", newline="") as file:
        return {row["file"]: row for row in csv.DictReader(file)}


def labels(*chapters):
    return [e.label for e in EXERCISES if e.chapter in chapters]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_bulk_download(capsys):
    right = notebook(STARTER, RIGHT)
    hand_in(
        {
            "Ana María/lab 2.IPYNB": "\ufeff" + right,
            "Ana María/.ipynb_checkpoints/lab.ipynb": right,
            "__MACOSX/._lab.ipynb": b"\0",
            "李/lab 2.IPYNB": notebook(WRONG).encode("utf-16"),
            "=1+1.ipynb": notebook(STARTER),
            "0012": right,
            "tick.json": downloaded({LABEL: {"code": WRONG, "passed": True}}),
            "plain.json.txt": downloaded({LABEL: {"code": RIGHT}, "new": 1}),
            "reset.json": downloaded({LABEL: {"code": UNTOUCHED}}),
            "entry.json": downloaded({LABEL: {"code": 7}}),
            "future.json": downloaded({}, version=2),
            "bo.ZIP": zipped(
                ("a.ipynb", right),
                ("a.ipynb", notebook(WRONG)),
                ("__MACOSX/._a.ipynb", ""),
                ("in.zip", zipped(("../b.ipynb", right))),
            ),
            "cut.ipynb": right[:50],
            "cut.zip": b"PK",
            "empty.ipynb": "",
            "other.ipynb": notebook("print(1)"),
            "essay.pdf": "%PDF",
        }
    )
    rows = mark("--feedback", "feedback")
    assert {n: (row[LABEL], row["total"]) for n, row in rows.items()} == {
        "Ana María/lab 2.IPYNB": ("1", "1"),
        "李/lab 2.IPYNB": ("0", "0"),
        "'=1+1.ipynb": ("", "0"),
        "./0012": ("1", "1"),
        "tick.json": ("0", "0"),
        "plain.json.txt": ("1", "1"),
        "reset.json": ("", "0"),
        "entry.json": ("0", "0"),
        "future.json": ("", ""),
        "bo.ZIP/a.ipynb": ("1", "1"),
        "bo.ZIP/a.ipynb (2)": ("0", "0"),
        "bo.ZIP/in.zip/../b.ipynb": ("1", "1"),
        "cut.ipynb": ("", ""),
        "cut.zip": ("", ""),
        "empty.ipynb": ("", ""),
        "other.ipynb": ("", ""),
        "essay.pdf": ("", ""),
    }
    assert list(rows["cut.zip"]) == ["file", *labels(2), "total", "notes"]
    assert "damaged" in rows["entry.json"]["notes"]
    printed = capsys.readouterr()
    for name, row in rows.items():
        if not row["total"]:
            assert row["notes"] and f"{name}: {row['notes']}" in printed.out
    assert "Checked" in printed.err
    assert len(list(Path("feedback").rglob("*.txt"))) == len(rows)
    page = Path("feedback/tick.json.txt").read_text("utf-8")
    assert "wrong way" in page and "Total: 0 of 4" in page


def test_the_columns_are_whole_chapters_in_the_books_order():
    late = {
        BY_NAME["top_k"].label: {"code": "import no_such_library\ntop_k = 1"}
    }
    hand_in({"a.json": downloaded(late), "b.ipynb": notebook(RIGHT)})
    row = mark("--feedback", "out")["a.json"]
    assert "Total: 1 of 4" in Path("out/b.ipynb.txt").read_text("utf-8")
    assert list(row)[1:-2] == labels(2, 20)
    assert row[BY_NAME["top_k"].label] == "not marked"
    row = mark("--chapter", "3", "1")["b.ipynb"]
    assert list(row)[1:-2] == labels(1, 3) and row["total"] == "0"


def test_marking_again_does_not_mark_its_own_results():
    hand_in({"a.ipynb": notebook(STARTER)})
    for _ in range(2):
        rows = mark("--feedback", "class/feedback", out="class/marks.csv")
        assert list(rows) == ["a.ipynb"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("class --out class/a.ipynb", "end class/a.ipynb in .csv"),
        ("class --out class/data.csv", "would overwrite the input"),
        ("class --out m.csv --feedback class", "would overwrite"),
        ("class --out m.csv --feedback class/data.csv", "not a folder"),
        ("class --out nowhere/m.csv", "no folder"),
        ("class --out m.csv --chapter 99", "not 99"),
        ("class --out m.csv --seconds nan", "--seconds"),
        ("class --out m.csv --jobs 0", "--jobs"),
        ("nowhere --out m.csv", "nowhere"),
        ("empty --out m.csv", "holds no files"),
    ],
)
def test_a_mistaken_command_changes_nothing(arguments, message, capsys):
    files = {"a.ipynb": notebook(RIGHT), "a.ipynb.txt": "1", "data.csv": "2"}
    hand_in(files)
    Path("empty").mkdir()
    assert main(["mark", *arguments.split()]) == 1
    assert message in capsys.readouterr().err.replace("\\", "/")
    left = {p.name: p.read_text() for p in Path().rglob("*") if p.is_file()}
    assert left == files


def test_feedback_has_a_safe_name_of_its_own():
    names = ["z/../../a", "z//a?", "z//A*", "con.x", "b", "b.txt/c", "é" * 200]
    paths = feedback_paths(names, Path("out"))
    assert [path.as_posix() for path in paths] == [
        "out/z/._/._/a.txt",
        "out/z/_/a_.txt",
        "out/z/_/A_ (2).txt",
        "out/_con.x.txt",
        "out/b.txt",
        "out/b.txt_/c.txt",
        f"out/{'é' * 100}.txt",
    ]
