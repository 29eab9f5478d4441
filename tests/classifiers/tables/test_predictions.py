import pytest

from classifiers.tables.examples import find_examples
from classifiers.tables.messages import TableError
from classifiers.tables.predictions import read_new_rows
from classifiers.tables.reading import read_table
from small_tables import birds, change, save, text

NEW = [
    ["bill_mm", "mass_g", "island"],
    ["48.5", "4700", "Dream"],
    ["38.5", "3500", "Biscoe"],
]
EXPECTED = [[48.5, 4700, "dream"], [38.5, 3500, "biscoe"]]


def read(folder, new, old=None):
    table = read_table(save(folder, old or birds()))
    found = find_examples(table, 4)
    return read_new_rows(save(folder, new, "new.csv"), table, found)


@pytest.mark.parametrize(
    "new",
    [
        NEW,
        [row[::-1] for row in NEW],
        [[*row, extra] for row, extra in zip(NEW, "abc", strict=True)],
        [["Bill (mm)", "MASS G", " Island"], *NEW[1:]],
        [["New birds", "", ""], *change(NEW, 2, str.upper), ["Seen in May"]],
        "bill_mm;mass_g;island\n48,5;4.700;Dream\n38,5;3.500;Biscoe\n",
        text(NEW, "\t").encode("utf-16"),
    ],
)
def test_new_rows_may_be_written_differently(tmp_path, new):
    rows = read(tmp_path, new)
    assert rows.X.to_numpy().tolist() == EXPECTED and not rows.warnings


@pytest.mark.parametrize("label", [[], [""], ["Gentoo"]])
@pytest.mark.parametrize("rows", [1, 2])
def test_columns_without_names_go_by_position(tmp_path, label, rows):
    new = [row + label for row in NEW[1 : 1 + rows]]
    found = read(tmp_path, new, old=birds()[1:])
    assert found.X.to_numpy().tolist() == EXPECTED[:rows]


def test_no_row_of_a_short_file_is_taken_for_a_note(tmp_path):
    new = [NEW[0], ["", "", "Dream"], *NEW[1:], ["40", "4000", "Average"]]
    assert list(read(tmp_path, new).X.index) == [2, 3, 4, 5]


def test_unseen_categories_and_far_numbers_are_pointed_out(tmp_path):
    far, unseen = read(tmp_path, [*NEW, ["485", "4700", "Anvers"]]).warnings
    assert "'485' on line 4" in far and "'Anvers' on line 4" in unseen


def test_a_gap_where_training_had_none_is_pointed_out(tmp_path):
    (warning,) = read(tmp_path, change(NEW, 1, lambda _: "")).warnings
    assert "'mass_g' has 2 new values missing" in warning


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ([row[1:] for row in NEW], "needs the column 'bill_mm'"),
        (change(NEW, 0, lambda _: "long"), "line 2 has 'long'"),
        (change(NEW, 0, lambda bill: bill + "%"), "unit '%'"),
        (birds()[1:], "header 0"),
        (NEW[:1], "no rows"),
    ],
)
def test_unusable_new_rows_name_the_cause(tmp_path, new, message):
    with pytest.raises(TableError, match=message):
        read(tmp_path, new)


def test_a_bare_number_is_refused_after_millions(tmp_path):
    old = change(birds(), 1, lambda mass: f"{mass}M")
    with pytest.raises(TableError, match="'M' in the training table"):
        read(tmp_path, NEW, old)


def test_a_word_that_was_a_gap_in_training_is_a_gap_in_new_rows(tmp_path):
    old = birds()
    old[5][0] = "n.d."
    rows = read(tmp_path, [*NEW, ["n.d.", "4700", "Dream"]], old)
    assert rows.X["bill_mm"].isna().tolist() == [False, False, True]


def test_doubtful_thousands_in_new_rows_are_pointed_out(tmp_path):
    new = [NEW[0], ["48.5", "4.700", "Dream"], NEW[2]]
    assert "'4.700' on line 2 was read" in read(tmp_path, new).warnings[0]
