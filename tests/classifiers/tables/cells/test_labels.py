import pytest

from classifiers.tables.messages import TableError
from small_tables import birds, examples, save


@pytest.mark.parametrize(
    "classes",
    [
        ("Mild", "None", "Severe"),
        ("01", "02", "10"),
        ("1.0", "2.0"),
        ("-1", "+1"),
        ("1.1", "1.10"),
        ("2", "10"),
        ("103", "10³"),
        ("5 MW", "5 mW"),
        ("average", "good", "total"),
    ],
)
def test_labels_stay_as_written(tmp_path, classes):
    found = examples(save(tmp_path, birds(classes=classes)))
    assert found.classes == list(classes) and len(found.labels) == 45


def test_spellings_of_one_label_are_merged_and_reported(tmp_path):
    classes = ("1", "1", "1.0", "No", "no", "Yes", "YES")
    found = examples(save(tmp_path, birds(classes=classes)))
    assert found.classes == ["1", "No", "Yes"]
    assert any("'No' = 'no'" in note for note in found.notes)


@pytest.mark.parametrize("column", [2, 3], ids=["categories", "labels"])
@pytest.mark.parametrize("pair", [("AA", "Aa"), ("hid", "hId"), ("a", "A")])
def test_case_that_may_matter_is_never_guessed(tmp_path, pair, column):
    def distinct(**options):
        found = examples(path, **options)
        return found.X["island"].nunique(), len(found.classes)

    rows = birds()
    for row, value in zip(rows[1:], [*pair, "b"] * 15, strict=True):
        row[column] = value
    path = save(tmp_path, rows)
    with pytest.raises(TableError, match=r"--keep-case .* --merge-case"):
        examples(path)
    assert distinct(keep_case=True) == (3, 3)
    assert distinct(merge_case=True)[column - 2] == 2


def test_a_stray_spelling_is_merged_whatever_its_case(tmp_path):
    rows = birds(classes=("m", "f"))
    rows[1][3] = rows[3][3] = "M"
    assert examples(save(tmp_path, rows)).classes == ["f", "m"]


def test_a_common_na_label_is_neither_kept_nor_dropped_unasked(tmp_path):
    path = save(tmp_path, birds(classes=("AS", "EU", "NA")))
    with pytest.raises(TableError, match="--label=NA or --missing=NA"):
        examples(path)
    assert examples(path, real_labels=["NA"]).classes == ["AS", "EU", "NA"]
    assert len(examples(path, missing=("NA",)).labels) == 30


def test_na_is_no_label_where_numbers_are_missing_that_way(tmp_path):
    rows = birds(classes=("female", "male", "NA"))
    rows[1][0] = "NA"
    found = examples(save(tmp_path, rows))
    assert found.classes == ["female", "male"]
    assert any("15 rows labeled 'NA'" in note for note in found.notes)


def test_a_mistyped_label_is_pointed_out(tmp_path):
    rows = birds()
    rows[9][3] = "Gentu"
    assert "'Gentu' (line 10)" in examples(save(tmp_path, rows)).warnings[0]
