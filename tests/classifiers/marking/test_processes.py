"""An answer that goes astray costs only itself."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import psutil
import pytest

from classifiers.marking import limits, processes
from classifiers.marking.catalog import Answer
from handing_in import BY_NAME, RIGHT, UPDATE, downloaded

ASTRAY = {
    "while True: pass": "still computing",
    "import time; time.sleep(999)": "slept or waited",
    "exit()": "SystemExit",
    "import os; os._exit(0)": "ended Python",
    "input()": "EOFError",
    "while True: print('x' * 10**6)": "printed more than",
    "open('f', 'w').write('x' * 30_000_000)": "MB to files",
    "for n in range(1100): open(str(n), 'w').close()": "1,000 files",
    "x = b'x' * 150_000_000\nwhile True: pass": "of memory",
}
SLEEPER = (
    "import os, subprocess, sys\n"
    "nap = [sys.executable, '-c', 'import time; time.sleep(999)']\n"
    "child = subprocess.Popen(nap)\n"
    "open({!r}, 'w').write(f'{{os.getpid()}} {{child.pid}}')\n"
)


@pytest.fixture(params=sorted({False, processes.FORK}), ids="fork={}".format)
def _both_ways(request, monkeypatch):
    monkeypatch.setattr(processes, "FORK", request.param)


def outcomes(*codes, seconds=20):
    answers = [Answer(UPDATE, code) for code in codes]
    found = processes.check_all(answers, seconds, jobs=1)
    return [found[answer] for answer in answers]


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


def have_ended(record):
    def is_running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    first, second = map(int, record.read_text().split())
    return not (is_running(first) or is_running(second))


@pytest.mark.usefixtures("_both_ways")
def test_each_accident_has_its_reason_and_spares_the_next(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMORY", 100_000_000)
    *failed, last = outcomes(*ASTRAY, RIGHT, seconds=1.5)
    for outcome, reason in zip(failed, ASTRAY.values(), strict=True):
        assert outcome.mark == 0 and reason in outcome.note
    assert last.mark == 1


@pytest.mark.usefixtures("_both_ways")
def test_an_answer_sees_nothing_of_the_teacher_or_the_last_answer(monkeypatch):
    monkeypatch.setenv("GRADEBOOK", "private")
    start = "import os, pathlib, numpy\nhome = pathlib.Path.home()\n"
    untidy = (
        "numpy.allclose = None\nos.environ['LEFT'] = '1'\n"
        "open('left', 'w').close()\n(home / 'left').touch()\n"
    )
    tidy = (
        "assert not os.listdir() and not (home / 'left').exists()\n"
        "assert not {'LEFT', 'GRADEBOOK'} & set(os.environ)\n"
        f"assert str(home) != {str(Path.home())!r}\n"
    )
    first, second = outcomes(start + untidy + RIGHT, start + tidy + RIGHT)
    assert (first.mark, second.mark) == (0, 1), second


@pytest.mark.usefixtures("_both_ways")
@pytest.mark.parametrize("ending", [RIGHT, "while True: pass"])
def test_children_are_ended(tmp_path, ending):
    record = tmp_path / "pids"
    outcomes(SLEEPER.format(str(record)) + ending, seconds=1)
    wait_until(lambda: have_ended(record))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can tell.")
def test_waiting_for_a_core_is_not_counted(monkeypatch):
    monkeypatch.setattr(psutil.Process, "oneshot", lambda _: nullcontext())
    monkeypatch.setattr(psutil.Process, "cpu_times", lambda _: (0.0, 0.0))
    monkeypatch.setattr(psutil.Process, "children", lambda *_, **__: [])
    for status, is_stopped in [("running", False), ("sleeping", True)]:
        monkeypatch.setattr(psutil.Process, "status", lambda _, s=status: s)
        watch = limits.Watch(1, os.getpid(), 0.0, 2**60)
        assert any(watch.look() for _ in range(50)) == is_stopped


def test_a_missing_library_is_not_a_zero(tmp_path, monkeypatch):
    (tmp_path / "torch.py").write_text("import no_such_torch")
    monkeypatch.syspath_prepend(tmp_path)
    answers = [
        Answer(BY_NAME["step"], "def step(*_): return 1"),
        Answer(UPDATE, "import no_such_library\n" + RIGHT),
        Answer(UPDATE, RIGHT),
    ]
    found = processes.check_all(answers, 20, jobs=2)
    assert [found[answer].mark for answer in answers] == [None, None, 1]
    assert "No module named 'no_such_torch'" in found[answers[0]].note
    assert "Install torch" in found[answers[0]].note
    assert "no_such_library" in found[answers[1]].note


@pytest.mark.skipif(sys.platform == "win32", reason="It has no such signals.")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_the_old_marks_and_leaves_nothing(tmp_path, how):
    record, marks = tmp_path / "pids", tmp_path / "marks.csv"
    code = SLEEPER.format(str(record)) + "child.wait()"
    (tmp_path / "a.json").write_text(
        downloaded({UPDATE.label: {"code": code}})
    )
    marks.write_text("last week's")
    script = (
        f"import signal, sys; sys.path = {json.dumps(sys.path)}\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from classifiers.commands import main; sys.exit(main())"
    )
    arguments = ["mark", "a.json", "--out", "marks.csv", "--seconds", "600"]
    with subprocess.Popen(
        [sys.executable, "-c", script, *arguments],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    ) as command:
        try:
            wait_until(lambda: record.exists() and record.read_text())
        finally:
            command.send_signal(how)
    wait_until(lambda: have_ended(record))
    assert marks.read_text() == "last week's"
    if how == signal.SIGINT:
        assert command.returncode == 130
        assert not list(tmp_path.glob("marking-*"))
