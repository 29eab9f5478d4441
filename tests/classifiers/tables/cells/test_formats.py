import gzip
import os
import sys
from contextlib import suppress
from threading import Thread

import pandas as pd
import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from classifiers.tables.cells import limits
from classifiers.tables.examples import find_examples
from classifiers.tables.messages import TableError
from classifiers.tables.options import Options
from classifiers.tables.reading import read_table, table_from_frame
from small_tables import (
    assert_holds,
    birds,
    examples,
    save,
    save_workbook,
    text,
)

CLEAN = birds()
HEAD, *ROWS = CLEAN
ARFF = """% Birds, by "Ana
@RELATION birds

@attribute bill_mm real
@attribute "mass g"\tNUMERIC
@attribute 'the island' string
@attribute species{hid, hId}
@data
% the first year
39.1, 3750, 'Dream, north' ,hid
?,3800,'Bird\\'s Rock',hId
"""


def test_arff_is_read_with_its_lines_and_its_declared_case(tmp_path):
    table = read_table(save(tmp_path, ARFF, "birds.arff"))
    assert list(table.cells) == ["bill_mm", "mass g", "the island", "species"]
    assert table.cells.T.to_dict("list") == {
        10: ["39.1", "3750", "Dream, north", "hid"],
        11: ["?", "3800", "Bird's Rock", "hId"],
    }
    assert table.options.keep_case
    assert Options().after(table.options).keep_case


def test_gzip_is_unpacked(tmp_path):
    packed = gzip.compress(text(CLEAN).encode())
    assert_holds(examples(save(tmp_path, packed, "birds.csv.gz")), CLEAN)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.ods", b"PK", r"cannot read \.ods; save it as CSV or xlsx"),
        ("a.csv.gz", gzip.compress(b"a,b\n" * 99)[:-9], "cannot unpack"),
        ("a.xlsx", b"PK\3\4 cut short", "workbook"),
        ("a.arff", ARFF + "{0 40.2, 3 hid}\n", "sparse ARFF"),
        ("a.arff", ARFF.partition("@data")[0], "no rows"),
    ],
    ids=["ods", "cut gzip", "cut xlsx", "sparse", "no data"],
)
def test_other_files_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(TableError, match=message):
        read_table(save(tmp_path, content, name))


@pytest.mark.parametrize("heading", [[], [""]], ids=["table", "csv"])
@pytest.mark.parametrize("separator", ", ")
def test_row_names_from_r_are_no_feature(tmp_path, heading, separator):
    rows = [[n * n, *row] for n, row in enumerate(ROWS, 1)]
    content = text([heading + HEAD, *rows], separator, quoting=2)
    found = examples(save(tmp_path, content))
    assert_holds(found, CLEAN)
    assert found.left_out == {"column 1": "an identifier"}


def test_a_cell_too_many_in_every_row_is_not_taken_for_row_names(tmp_path):
    content = text(CLEAN).replace(".", ",")
    with pytest.raises(TableError, match="line 2 has 5 cells"):
        read_table(save(tmp_path, content))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1251", ["Цвет", "Сорт", "зелёный", "чёрный", "хороший", "плохой"]),
        ("gbk", ["色泽", "好瓜", "青绿", "乌黑", "是", "否"]),
        ("shift_jis", ["色", "結果", "みどり", "くろ", "はい", "いいえ"]),
    ],
)
def test_older_encodings_are_recognized(tmp_path, encoding, words):
    rows = [
        words[:2],
        *([words[2 + n % 2], words[4 + n % 3 % 2]] for n in range(40)),
    ]
    table = read_table(save(tmp_path, text(rows).encode(encoding)))
    assert [list(table.cells), *table.cells.to_numpy().tolist()] == rows
    assert "--encoding" in table.notes[0]


@pytest.mark.parametrize(
    ("encoding", "classes"),
    [
        ("cp1252", ("sí", "no")),
        ("cp1252", ("élevé", "très bas")),
        ("gbk", ("合格", "不合格")),
    ],
)
def test_two_words_among_many_numbers_are_enough(tmp_path, encoding, classes):
    rows = [[*row[:2] * 5, row[3]] for row in birds(classes=classes)]
    table = read_table(save(tmp_path, text(rows).encode(encoding)))
    assert set(table.cells["species"]) == set(classes)


@pytest.mark.parametrize("saved_as", ["mac_cyrillic", "utf-8", "utf-16"])
def test_new_rows_are_unicode_or_in_the_training_encoding(tmp_path, saved_as):
    path = save(tmp_path, "x,y\n1,Я\n2,b\n".encode("mac_cyrillic"))
    old = read_table(path, Options(encoding="mac_cyrillic"))
    path = save(tmp_path, "x,y\n1,Я\n2,b\n".encode(saved_as))
    new = read_table(path, Options().after(old.options))
    assert list(new.cells["y"]) == ["Я", "b"]


@pytest.mark.parametrize("cell", ["XFD1048576", "ZZ100000", "XFD2"])
def test_a_stray_far_cell_spoils_only_its_own_sheet(tmp_path, cell):
    path = save_workbook(tmp_path, Notes=[["By", "Ana"]], Data=CLEAN)
    book = load_workbook(path)
    book["Notes"][cell] = "x"
    book["Data"][cell].font = Font(bold=True)  # formatted, but empty
    book.save(path)
    assert_holds(examples(path), CLEAN)
    with pytest.raises(TableError, match=f"'Notes' reaches {cell}.*stray"):
        read_table(path, Options(sheet="notes"))


@pytest.mark.parametrize(("unit", "size"), [("rows", 45), ("cells", 180)])
def test_limits_count_only_the_data(tmp_path, monkeypatch, unit, size):
    path = save(tmp_path, [["Birds"], *CLEAN, ["Source: a survey"]])
    monkeypatch.setitem(limits.LIMITS, unit, size)
    assert read_table(path).cells.shape == (45, 4)
    monkeypatch.setitem(limits.LIMITS, unit, size - 1)
    with pytest.raises(TableError, match="too large"):
        read_table(path)


def test_the_size_limit_holds_for_unpacked_bytes(tmp_path, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, "bytes", 1000)
    path = save(tmp_path, gzip.compress(b"1,2\n" * 300), "a.csv.gz")
    with pytest.raises(TableError, match="limit is 1,000 bytes"):
        read_table(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_the_size_limit_holds_for_a_pipe(tmp_path, monkeypatch):
    def write():
        with suppress(BrokenPipeError):
            (tmp_path / "pipe").write_bytes(b"1,2\n" * 300)

    monkeypatch.setitem(limits.LIMITS, "bytes", 1000)
    os.mkfifo(tmp_path / "pipe")
    Thread(target=write, daemon=True).start()
    with pytest.raises(TableError, match="limit is 1,000 bytes"):
        read_table(tmp_path / "pipe")


def test_a_frame_reads_as_its_csv_does(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEAD, index=[7] * 45)
    frame = frame.astype({"mass_g": "Int64", "island": "category"})
    frame["bill_mm"] = (frame["bill_mm"].astype(float) + 0.025).round(3)
    frame["ringed"] = [True, False, False] * 15
    frame["seen"] = pd.date_range("2024-01-01", periods=45)
    frame.iloc[3, [0, 1, 2, 5]] = None
    frame.to_csv(tmp_path / "birds.csv", index=False)
    expected = examples(tmp_path / "birds.csv")
    found = find_examples(table_from_frame(frame), "species")
    assert found.X.set_axis(expected.X.index).equals(expected.X)
    assert found.left_out == expected.left_out == {"seen": "dates or times"}
