from types import SimpleNamespace

import numpy as np
import pytest

from classifiers.tables.report import trust


@pytest.mark.parametrize(
    ("rows", "error", "verdict"),
    [
        (4000, 0.0, "Yes"),
        (4000, -0.15, "No, they are too high"),
        (4000, 0.15, "No, they are too low"),
        (60, -0.15, "too few rows"),
    ],
)
def test_the_report_says_whether_to_trust_probabilities(rows, error, verdict):
    rng = np.random.default_rng(0)
    said = rng.uniform(0.6, 0.8, rows)
    labels = (rng.random(rows) < said + error).astype(int)
    result = SimpleNamespace(Y=np.c_[1 - said, said], labels=labels)
    assert verdict in trust(result)[0]
