import pytest

from classifiers.commands import outputs


@pytest.mark.parametrize("cell", ["-1", "+1", "-1,5", "-5%", "-", "<=50K"])
def test_harmless_cells_are_written_unchanged(cell):
    assert outputs.escape_formula(cell) == cell


@pytest.mark.parametrize("cell", ["=A1", "+ve", "-1+A1", "@home"])
def test_formulas_are_written_as_text(cell):
    assert outputs.escape_formula(cell) == "'" + cell


def test_one_failed_output_leaves_the_others_as_they_were(tmp_path):
    old = tmp_path / "out.csv"
    old.write_text("old")
    with pytest.raises(FileNotFoundError):
        outputs.write_all({old: "x", tmp_path / "no/page.html": "y"})
    assert old.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 1
