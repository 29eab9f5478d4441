from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest

from classifiers.tables.cells.columns import read_column, read_times
from classifiers.tables.messages import TableError
from classifiers.tables.reading import table_from_frame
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


def cells_of(values):
    table = table_from_frame(pd.DataFrame({"x": list(values)}))
    return table.cells["x"], table


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        ([f"seen {n} times" for n in range(45)], "text"),
        ([f"P{n:03}" for n in range(45)], "identifier"),
        (
            [f"PC {n}" if n % 3 == 0 else 7 * n for n in range(45)],
            "identifier",
        ),
        ([f"Market {10 + n % 4}" for n in range(45)], "category"),
        ([f"Junction {10 + n % 4}" for n in range(45)], "category"),
        (["March 10", "Sept. 2011"] * 9, "date"),
        ([f"{n % 7}{'ABC'[n % 3]}" for n in range(45)], "category"),
        (range(40_000, 45_000, 250), "number"),
        (["7"] * 9, "empty"),
    ],
)
def test_kinds_of_column(values, kind):
    column = read_column(*cells_of(values), keep=False)
    assert column.kind == kind and not column.warnings
    assert column.values.nunique() == len(set(values))


def test_milli_and_mega_are_two_values():
    column = read_column(*cells_of(["5 mW", "5 MW"] * 9), keep=False)
    assert column.kind == "category" and column.values.nunique() == 2


@pytest.mark.parametrize(
    ("usual", "last", "values"),
    [
        ("8k", "950", [8000, 950]),
        ("8 kg", "9", [8, 9]),
        ("8 kg", "9 KG", [8, 9]),
        ("8M", "950", [8, np.nan]),
        ("8%", "0.09", [8, np.nan]),
        ("8%", "0", [8, 0]),
    ],
)
def test_numbers_on_two_scales_are_never_mixed(usual, last, values):
    column = read_column(*cells_of([usual] * 9 + [last]), keep=False)
    np.testing.assert_equal(list(column.values.iloc[-2:]), values)
    assert bool(column.warnings) == np.isnan(values[1])


@pytest.mark.parametrize(
    "form",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y 00:00"),
        *("%d-%b-%y", "%A, %B %d, %Y", "%Y-%m-%dT02:00:00+02:00"),
        "%Y/%m/%d 1:00:00 AM GMT+1",
    ],
)
def test_dates_become_a_spreadsheets_day_numbers(form):
    serials = [44927 + 9 * (n % 12) for n in range(45)] + [np.nan]
    for values in ([day.strftime(form) for day in DAYS] + ["NA"], serials):
        cells, table = cells_of(values)
        np.testing.assert_allclose(read_times(cells, table), serials, 1e-12)
        column = read_column(cells, table, keep=False)
        np.testing.assert_allclose(column.values, serials, 1e-12)
        assert column.kind == "date"


@pytest.mark.parametrize(
    "values",
    [
        ["01/02/2024", "01/03/2024"],
        ["9:30", "10:05"],
        ["2019", "2020"],
        ["Dec-19", "Jan-20"],
        ["Feb-20", "Jan-21"],
    ],
)
def test_times_sort_in_their_order(values):
    first, second = read_times(*cells_of(values))
    assert first < second


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["01/02/2024", "02/01/2024"], "day or the month first"),
        (["13/02/2024", "01/02/2024", "02/01/2024", "02/14/2024"], "month"),
        (["2024-01-02", "spring"], "'spring' on line 2"),
        (["2024-01-02", "March"], "'March' on line 2"),
        (["", "NA"], "should hold times"),
    ],
)
def test_unclear_times_name_the_cause(values, message):
    with pytest.raises(TableError, match=message):
        read_times(*cells_of(values))
