import numpy as np
import pytest

from classifiers.penguins import load_penguins


@pytest.mark.parametrize(
    ("sex", "counts"),
    [(None, [151, 68, 123]), ("female", [73, 34, 58]), ("male", [73, 34, 61])],
)
def test_birds_of_each_species(sex, counts):
    X, labels = load_penguins(sex=sex)
    assert X.shape == (sum(counts), 2)
    assert np.bincount(labels).tolist() == counts


def test_an_unknown_sex_is_refused():
    with pytest.raises(ValueError, match="not 'F'"):
        load_penguins(sex="F")
