import pytest

from classifiers.commands import outputs


@pytest.mark.parametrize("cell", ["-1", "+1", "-1,5", "-5%", "-", "<=50K"])
def test_harmless_cells_are_written_unchanged(cell):
    assert outputs.escape_formula(cell) == cell


@pytest.mark.parametrize("cell", ["=A1", "+ve", "-1+A1", "@home", "-8k"])
def test_formulas_are_written_as_text(cell):
    assert outputs.escape_formula(cell) == "'" + cell
