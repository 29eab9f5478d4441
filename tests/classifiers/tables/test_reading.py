import csv
import unicodedata

import pytest
from openpyxl import load_workbook

from classifiers.tables.cells import limits
from classifiers.tables.messages import TableError
from classifiers.tables.reading import read_table
from small_tables import (
    add_column,
    assert_holds,
    birds,
    change,
    examples,
    save,
    save_workbook,
    text,
)

CLEAN = birds()
HEAD, *ROWS = CLEAN
COMMAS = change(CLEAN, 0, lambda bill: bill.replace(".", ","))
SUMS = [f"{sum(float(row[n]) for row in ROWS):.1f}" for n in (0, 1)]


def thousands(table, mark):
    return change(table, 1, lambda mass: mass[0] + mark + mass[1:])


def one_cell(line, column, value):
    rows = [list(row) for row in CLEAN]
    rows[line - 1][column] = value
    return rows


SAVED = {
    "clean": CLEAN,
    "semicolons": text(CLEAN, ";"),
    "tabs": text(CLEAN, "\t"),
    "bars": text(CLEAN, "|"),
    "spaces": text(CLEAN, " "),
    "all quoted": text(CLEAN, quoting=csv.QUOTE_ALL),
    "old Mac lines": text(CLEAN, lineterminator="\r"),
    "BOM": text(CLEAN).encode("utf-8-sig"),
    "UTF-16": text(CLEAN, "\t").encode("utf-16"),
    "UTF-16 without BOM": text(CLEAN).encode("utf-16-le"),
    "Windows-1252": text(CLEAN).encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", text(CLEAN)),
    "stray spaces": text(CLEAN).replace(",", " , "),
    "decimal commas": text(COMMAS, ";"),
    "quoted decimal commas": COMMAS,
    "thousands commas": thousands(CLEAN, ","),
    "thousands points": text(thousands(COMMAS, "."), ";"),
    "thousands spaces": text(thousands(COMMAS, "\u202f"), ";"),
    "units in cells": change(CLEAN, 0, lambda bill: bill + " mm"),
    "title": [["Birds, 2024"], [], *CLEAN],
    "padded title": [["Birds", "", "", ""], [""] * 4, *CLEAN],
    "a year as title": [["2024", "", "", ""], *CLEAN],
    "export details": [["Rows", "45"], ["By", "Ana"], *CLEAN],
    "sep line": "sep=;\n" + text(CLEAN, ";"),
    "group names": [["Body", "", "Place", ""], *CLEAN],
    "row of units": [HEAD, ["mm", "g", "", ""], *ROWS],
    "header repeated": [*CLEAN[:20], *CLEAN[:1], *CLEAN[20:]],
    "empty rows": [*CLEAN[:9], [], [""] * 4, ["  "], *CLEAN[9:], [""] * 4],
    "empty column": [[*row, ""] for row in CLEAN],
    "totals": [*CLEAN, [*SUMS, "", "Total"]],
    "statistics": [*CLEAN, ["43", "4100", "", "Mean"], ["4", "9", "", "Std"]],
    "unnamed totals": [*CLEAN, [*SUMS, "", ""]],
    "notes": [*CLEAN, [], ["Source: a survey", " 2024"], ["", "", "", "end"]],
    "names in capitals": [[name.upper() for name in HEAD], *ROWS],
    "one label in capitals": one_cell(3, 3, "CHINSTRAP."),
    "categories in capitals": change(CLEAN, 2, str.upper),
}


@pytest.mark.parametrize("target", ["species", 4])
@pytest.mark.parametrize("how", SAVED)
def test_every_way_of_saving_gives_the_same_examples(tmp_path, how, target):
    assert_holds(examples(save(tmp_path, SAVED[how]), target), CLEAN)


@pytest.mark.parametrize(
    "content", [ROWS, [["Birds"], *ROWS], text(COMMAS[1:], ";")]
)
def test_a_file_with_no_header_keeps_its_first_row(tmp_path, content):
    assert_holds(examples(save(tmp_path, content), 4), CLEAN)


@pytest.mark.parametrize("start", [0, 1])
def test_header_is_found_when_all_columns_are_text(tmp_path, start):
    path = save(tmp_path, [row[2:] for row in CLEAN[start:]])
    assert len(read_table(path).cells) == len(ROWS)


def test_a_last_row_with_only_a_name_and_a_label_is_data(tmp_path):
    rows = [[f"bird {n}", *row[:3], n % 2] for n, row in enumerate(ROWS)]
    path = save(tmp_path, [[*"abcde"], *rows, ["Ana", "", "", "", 1]])
    assert len(read_table(path).cells) == 46


def test_column_numbers_from_pandas_are_a_header(tmp_path):
    path = save(tmp_path, [["0", "1", "2", "3"], *ROWS])
    assert_holds(examples(path, "3"), CLEAN)


def test_a_doubtful_first_line_needs_a_word_from_the_reader(tmp_path):
    path = save(tmp_path, [["2019", "2020", "island", "species"], *ROWS])
    with pytest.raises(TableError, match="--header 1 or --header 0"):
        examples(path, 4)
    assert_holds(examples(path, 4, header=1), CLEAN)
    assert_holds(examples(path, "species"), CLEAN)


def test_a_doubtful_number_needs_a_word_from_the_reader(tmp_path):
    rows = [row[1:] for row in thousands(CLEAN, ".")]
    path = save(tmp_path, text(rows, ";"))
    with pytest.raises(TableError, match=r"line 2 .*--decimal comma"):
        examples(path)
    mass = float(ROWS[0][1])
    assert examples(path, decimal=",").X.iloc[0, 0] == mass
    assert examples(path, decimal=".").X.iloc[0, 0] == mass / 1000


def test_one_slip_does_not_turn_decimals_into_thousands(tmp_path):
    rows = thousands(CLEAN, ".")
    rows[1][1] = "3,5"
    mass = examples(save(tmp_path, rows)).X["mass_g"]
    assert mass.iloc[0] == 3.5 and mass.max() < 10


def test_an_encoding_can_be_named(tmp_path):
    rows = birds(classes=("кот", "пёс"))
    path = save(tmp_path, text(rows).encode("mac_cyrillic"))
    assert_holds(examples(path, encoding="mac_cyrillic"), rows)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_may_come_late(tmp_path, encoding):
    content = "x,name\n" + "1.5,a plain name\n" * 80_000 + "2.5,Adélie\n"
    table = read_table(save(tmp_path, content.encode(encoding)))
    assert table.cells["name"].iloc[-1] == "Adélie"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ([HEAD], "no rows"),
        (bytes(range(256)) * 9, "not .* text"),
        (text(CLEAN) + '40.1,3000,"Dream,Gentoo\n1,2,a,b\n', "line 47 .*quot"),
        (text(CLEAN) + "40,1,3000,Dream,Gentoo\n", "line 47 has 5 cells"),
        (text(CLEAN, ":"), "one column.*--separator"),
    ],
    ids=["empty", "header only", "binary", "open quote", "slipped", "colons"],
)
def test_unreadable_files_name_the_cause(tmp_path, content, message):
    with pytest.raises(TableError, match=message):
        examples(save(tmp_path, content))


def test_repeated_names_are_told_apart_and_never_guessed(tmp_path):
    path = save(tmp_path, add_column(CLEAN, "species", ["a", "b", "c"] * 15))
    with pytest.raises(TableError, match=r"4 'species \(1\)', 5 'species \(2"):
        examples(path)


def test_workbook_with_notes_a_title_and_a_margin(tmp_path):
    typed = change(change(CLEAN, 0, float), 1, int)
    data = [["Birds"], [], *([None, *row] for row in typed)]
    notes = [["Made by", "Ana"], ["On", "Monday"]]
    path = save_workbook(tmp_path, Notes=notes, Data=data, Empty=[])
    assert_holds(examples(path), CLEAN)


def test_one_of_two_like_sheets_must_be_named(tmp_path):
    other = birds(seed=1)
    path = save_workbook(tmp_path, Spring=CLEAN, Fall=other)
    with pytest.raises(TableError, match="--sheet NAME: 'Spring', 'Fall'"):
        examples(path)
    assert_holds(examples(path, sheet="fall"), other)


def test_whole_numbers_in_a_sheet_are_labels_without_a_point(tmp_path):
    path = save_workbook(tmp_path, Data=birds(classes=(1.0, 2.0)))
    assert examples(path).classes == ["1", "2"]


def test_a_merged_label_speaks_for_all_of_its_rows(tmp_path):
    rows = [HEAD, *sorted(ROWS, key=lambda row: row[3])]
    book = load_workbook(path := save_workbook(tmp_path, Data=rows))
    for top in (2, 17, 32):
        book["Data"].merge_cells(f"D{top}:D{top + 14}")
    book.save(path)
    assert_holds(examples(path), rows)


def test_text_named_as_a_workbook_is_refused(tmp_path):
    with pytest.raises(TableError, match="workbook"):
        read_table(save(tmp_path, CLEAN, "birds.xlsx"))


@pytest.mark.parametrize("unit", limits.LIMITS)
def test_each_size_limit_is_enforced(tmp_path, monkeypatch, unit):
    monkeypatch.setitem(limits.LIMITS, unit, 3)
    with pytest.raises(TableError, match=f"limit is 3 {unit}"):
        examples(
            save_workbook(tmp_path, Data=CLEAN)
            if "workbook" in unit
            else save(tmp_path, CLEAN)
        )


def test_totals_that_do_not_say_so_are_pointed_out(tmp_path):
    found = examples(save(tmp_path, [*CLEAN, [*SUMS, "", "45"]]))
    assert "'45' (line 47)" in found.warnings[0]


def test_typed_thousands_in_a_sheet_are_doubted_and_can_be_settled(tmp_path):
    rows = change(CLEAN, 0, lambda bill: round(float(bill) + 0.025, 3))
    rows = add_column(rows, "germs", ["767", "1.467", *["2.000"] * 3] * 9)
    path = save_workbook(tmp_path, lab=rows)
    (warning,) = examples(path).warnings
    assert "'1.467' on line 3" in warning and "--decimal comma" in warning
    found = examples(path, decimal=",")
    assert set(found.X["germs"]) == {767, 1467, 2000} and not found.warnings
    assert list(found.X["bill_mm"]) == [row[0] for row in rows[1:]]


def test_a_surveys_questions_and_codes_are_not_data(tmp_path):
    questions = ["How long?", "How heavy?", "island", "Which kind?"]
    codes = [f'{{"ImportId":"Q{n}"}}' for n in range(4)]
    path = save(tmp_path, [HEAD, questions, codes, *ROWS])
    assert_holds(examples(path), CLEAN)
