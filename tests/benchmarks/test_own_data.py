import pytest

from benchmarks.own_data import check_same_job


def answer(nested=0.8, network=0.8, kind="random"):
    return {
        "rows": 10_000,
        "accuracy": nested,
        "models": {"network": {"accuracy": network}},
        "folds": {"kind": kind},
    }


def test_a_difference_within_chance_is_the_same_job():
    check_same_job(answer(), answer(0.805, 0.795))


@pytest.mark.parametrize(
    ("ours", "message"),
    [
        (answer(nested=0.82), "nested"),
        (answer(network=0.78), "network"),
        (answer(kind="group"), "folds"),
    ],
)
def test_another_job_is_refused(ours, message):
    with pytest.raises(RuntimeError, match=message):
        check_same_job(ours, answer())
