"""Jobs shared among processes, which may fail, and must all end."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from operator import call

import numpy as np
import psutil
import pytest

from classifiers.tables import fitting
from classifiers.tables.fitting import assess, count_processes, one_thread
from classifiers.tables.workers import Workers
from known_tables import examples, unrelated


def in_a_worker(workers, function, items):
    """`Workers.map`, with this process kept out of the work."""
    results = workers.map(function, items)
    assert all(job.returned.wait(120) for job in workers._jobs)
    return results


@pytest.fixture(scope="module")
def workers():
    with Workers() as workers:
        workers.resize(2)
        yield workers


@one_thread
def test_the_result_is_the_same_on_one_core_and_on_many(workers):
    rng = np.random.default_rng(0)
    words = [f"word{n}" for n in range(80)]
    table = unrelated(90).assign(
        color=rng.choice(["red", "green", ""], 90),
        note=[" ".join(rng.choice(words, 5)) for _ in range(90)],
    )
    table.loc[::9, "x0"] = np.nan
    found, run = examples(table), partial(in_a_worker, workers)
    assert next(run(call, [os.getpid])) != os.getpid()
    alone, summary = assess(found)
    shared, other = assess(found, run=run)
    assert all(job.done for job in workers._jobs) and other == summary
    for name, Y in alone.forecasts.items():
        np.testing.assert_array_equal(shared.forecasts[name], Y)


def test_results_keep_their_order_and_are_counted():
    reports = []
    with Workers(lambda *counts: reports.append(counts)) as workers:
        first, second = workers.map(abs, [-1, -2]), workers.map(str, [3])
        assert [*second, *first] == ["3", 1, 2]
    assert reports == [(1, 3), (2, 3), (3, 3)]


def test_an_error_in_a_worker_is_raised_in_the_caller(capfd):
    before = psutil.Process().children()
    with pytest.raises(ValueError, match="'x'"), Workers() as workers:
        workers.resize(2)
        list(in_a_worker(workers, int, ["1", "x"]))
    assert psutil.Process().children() == before
    assert capfd.readouterr() == ("", "")


def test_the_caller_takes_over_from_a_worker_that_is_killed(workers):
    next(in_a_worker(workers, abs, [0]))
    workers.resize(1)
    assert list(in_a_worker(workers, call, [os.getpid])) == [os.getpid()]


def test_the_caller_works_alone_if_no_worker_can_start(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    with Workers() as workers:
        workers.resize(4)
        assert list(workers.map(abs, [-1, -2])) == [1, 2]


def test_small_and_huge_tables_get_fewer_processes(monkeypatch):
    assert count_processes(examples(unrelated(150)), jobs=4) == 1
    large = examples(unrelated(10_000))
    assert count_processes(large, jobs=4) == 4
    limit = 2 * large.X.size
    monkeypatch.setitem(fitting.LIMITS, "numbers after encoding", limit)
    assert count_processes(large, jobs=4) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
def test_ctrl_c_ends_the_command_and_its_workers_quietly(tmp_path):
    unrelated(10_000).to_csv(tmp_path / "large.csv", index=False)
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from classifiers.commands import main\n"
        "sys.exit(main('fit large.csv --target y --jobs 3'.split()))"
    )
    command = psutil.Popen(
        [sys.executable, script],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    while len(started := command.children()) < 2:
        assert command.poll() is None
        time.sleep(0.1)
    while min(worker.cpu_times().user for worker in started) < 0.1:
        time.sleep(0.1)  # until both are running Python
    os.killpg(command.pid, signal.SIGINT)
    assert command.communicate(timeout=60)[1] == b""
    assert command.returncode == 130
    assert not any(worker.is_running() for worker in started)
