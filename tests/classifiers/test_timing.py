import math
import time

import numpy as np
import pytest

from classifiers import timing
from classifiers.datasets import spirals
from classifiers.network import new_network
from classifiers.optimizers import Adam
from classifiers.training import train_epoch


def test_the_best_call_counts_and_the_first_does_not(monkeypatch):
    clock = [0.0]
    costs = iter([100, 0.01, *[0.03] * 2, *[0.05] * 2, *[0.01] * 2])

    def work():
        clock[0] += next(costs)

    monkeypatch.setattr(timing.time, "process_time", lambda: clock[0])
    assert timing.seconds(work) == pytest.approx(0.01)
    assert next(costs, None) is None


@pytest.mark.parametrize("cost", [0.0003, 0.004, 0.016, 0.04])
def test_a_clock_that_ticks_64_times_a_second_is_enough(monkeypatch, cost):
    clock = [0.0]

    def work():
        clock[0] += cost

    monkeypatch.setattr(
        timing.time, "process_time", lambda: math.floor(64 * clock[0]) / 64
    )
    assert timing.seconds(work) == pytest.approx(cost, rel=0.34)


def test_the_parts_of_a_profile_fit_in_the_whole():
    network = new_network([2, 4, 3])
    start = network.theta.copy()
    data = spirals(30, 3, noise=0.05, seed=0)
    batches = [np.arange(30)] * 7
    stats = timing.profile(train_epoch, network, Adam(), *data, batches)
    rows = stats.get_stats_profile().func_profiles
    parts = ["forward", "backward", "step"]
    assert [rows[part].ncalls for part in parts] == ["7"] * 3
    within = {key[2]: row[3] for key, row in stats.stats.items()}
    assert all(within[part] > 0 for part in parts)
    assert sum(within[part] for part in parts) < within["train_epoch"]
    np.testing.assert_array_equal(network.theta, start)


def test_a_profile_uses_the_wall_clock():
    assert timing.profile(time.sleep, 0.02).total_tt > 0.01


def test_a_profile_says_why_it_failed():
    with pytest.raises(RuntimeError, match="ValueError"):
        timing.profile(math.sqrt, -1)

    def in_a_notebook():
        pass

    in_a_notebook.__module__ = "__main__"
    with pytest.raises(ValueError, match="imported from a module"):
        timing.profile(in_a_notebook)
