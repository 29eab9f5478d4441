import pytest

from benchmarks.table import Row, markdown, replace_table

PAGE = """\
## One

Words.

| old |
| --- |

## Two

No table.

## Three

| other |
"""


def test_the_ratio_is_the_peer_divided_by_ours():
    rows = [Row("a", 0.5, "s", 1234.5), Row("b", 2.345678, "MB")]
    assert markdown(rows).splitlines() == [
        "| What | Ours | Peer | Ratio |",
        "| --- | --- | --- | --- |",
        "| a | 0.5 s | 1,234 s | 2469.00 |",
        "| b | 2.35 MB |  |  |",
    ]


def test_only_the_named_table_is_replaced():
    expected = PAGE.replace("| old |\n| --- |\n", "| new |\n")
    assert replace_table(PAGE, "One", "| new |\n") == expected


def test_a_section_without_a_table_does_not_take_the_next_one():
    with pytest.raises(SystemExit, match="Two"):
        replace_table(PAGE, "Two", "| new |\n")
