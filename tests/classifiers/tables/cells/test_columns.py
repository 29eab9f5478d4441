from datetime import date, timedelta

import numpy as np
import pytest

from small_tables import add_column, birds, examples, save

CLEAN = birds()
DAYS = [date(2023, 1, 1) + timedelta(9 * (n % 12)) for n in range(45)]


@pytest.mark.parametrize(
    "gap", ["", "NA", "n/a", "NaN", "?", "-", ".", "NULL", "None", "#DIV/0!"]
)
def test_spellings_of_a_missing_number(tmp_path, gap):
    rows = birds()
    rows[1][0] = rows[-1][0] = gap
    found = examples(save(tmp_path, rows))
    assert list(found.X.index[found.X["bill_mm"].isna()]) == [2, 46]
    assert not any("bill_mm" in warning for warning in found.warnings)


def test_a_number_can_be_declared_missing(tmp_path):
    rows = birds()
    rows[4][1] = "-999"
    found = examples(save(tmp_path, rows), missing=("-999",))
    assert np.isnan(found.X.loc[5, "mass_g"])


@pytest.mark.parametrize("typo", ["4o.1", "40.1x", "about 40", "40..1", "inf"])
def test_a_typo_is_named_and_its_column_stays_numbers(tmp_path, typo):
    rows = birds()
    rows[6][0] = typo
    found = examples(save(tmp_path, rows))
    assert found.X["bill_mm"].isna().sum() == 1
    assert any(f"'{typo}' on line 7" in text for text in found.warnings)


def test_numbers_beside_a_regular_word_are_categories(tmp_path):
    rows = add_column(CLEAN, "eggs", (["0", "1", "2", "3+"] * 12)[:45])
    eggs = examples(save(tmp_path, rows)).X["eggs"]
    assert set(eggs) == {"0", "1", "2", "3+"}


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("ring", range(1, 46), "running number"),
        ("RingId", [n * 37 % 1000 for n in range(45)], "identifier"),
        ("RINGID", range(0, 135, 3), "identifier"),
        ("Order #", range(0, 135, 3), "identifier"),
        ("Probe-Nr.", range(0, 135, 3), "identifier"),
        ("sent", [f"{day:%Y/%m/%d} 9:28:11 PM GMT+1" for day in DAYS], "date"),
        ("remark", [f"seen {n} times" for n in range(45)], "free text"),
        ("site", ["Palmer"] * 45, "same value"),
        ("age", [""] * 45, "empty"),
        ("date", range(45000, 45090, 2), "dates"),
        *(
            ("seen", [day.strftime(form) for day in DAYS], "dates")
            for form in ("%Y-%m-%d", "%d/%m/%y", "%d.%m.%Y %H:%M", "%b %d, %Y")
        ),
    ],
)
def test_useless_columns_are_left_out(tmp_path, name, values, reason):
    found = examples(save(tmp_path, add_column(CLEAN, name, values)))
    assert list(found.left_out) == [name] and reason in found.left_out[name]


def test_distinct_whole_numbers_are_not_an_identifier(tmp_path):
    rows = add_column(CLEAN, "paid", [n * 37 % 1000 for n in range(45)])
    assert "paid" in examples(save(tmp_path, rows)).X


@pytest.mark.parametrize("distinct", [13, 39])  # categories, or left out
def test_numbers_lost_among_words_come_with_a_way_out(tmp_path, distinct):
    words = ("<1", "<2", "trace")
    lead = [*words * 2, *(n % distinct + 0.5 for n in range(39))]
    path = save(tmp_path, add_column(CLEAN, "lead", lead))
    (warning,) = examples(path).warnings
    assert "'<1', '<2', 'trace'" in warning and "--missing" in warning
    assert "lead" in examples(path, missing=words).units
