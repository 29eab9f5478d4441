import pytest

from classifiers.tables.messages import TableError
from small_tables import add_column, birds, change, examples, save

CLEAN = birds()


def test_keep_overrules_a_doubt(tmp_path):
    path = save(tmp_path, add_column(CLEAN, "day", range(45)))
    assert "day" in examples(path, keep=["day"]).X


@pytest.mark.parametrize(
    "values", [["a", "c", "b"] * 15, [n % 3 + n / 99 for n in range(45)]]
)
def test_only_the_column_that_gives_the_label_away_is_named(tmp_path, values):
    found = examples(save(tmp_path, add_column(CLEAN, "code", values)))
    assert found.giveaways == ["code"]


@pytest.mark.parametrize(
    ("rows", "target", "message"),
    [
        (change(CLEAN, 3, lambda _: "Gentoo"), "species", "only one class"),
        (CLEAN[:7], "species", "too few rows"),
        (CLEAN, "bill_mm", "continuous"),
        (CLEAN, "mass_g", "continuous"),
        (CLEAN, "kind", "no column 'kind'; the columns are 1 'bill_mm'"),
        (CLEAN, 0, "no column '0'"),
        ([[n, row[3]] for n, row in enumerate(CLEAN)], "species", "--keep"),
    ],
)
def test_hopeless_targets_are_refused(tmp_path, rows, target, message):
    with pytest.raises(TableError, match=message):
        examples(save(tmp_path, rows), target)
