"""The program that runs students' code. `processes` starts it.

It reads a job as one line of JSON, imports the checker, and replies with a
line that names the process which runs the answer. A second line, or the end
of its output, says that this process has ended.

With the argument "fork", each answer runs in a copy of this process, so a
framework is imported once. Otherwise it runs one answer itself, and ends.
"""

import gc
import json
import math
import os
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import psutil

from classifiers.marking.catalog import Answer, Exercise
from classifiers.marking.limits import MOST_WRITTEN
from classifiers.marking.outcomes import check

#: In an answer's scratch folder. It starts in OWN/WORK, which is empty.
OUTPUT, OUTCOME, OWN, WORK = "output", "outcome", "own", "work"
HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


def serve(fork: bool) -> None:
    """Do each job that arrives on standard input."""
    # Answers and libraries must not read the jobs, or print among the replies.
    jobs, replies = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)

    def reply(**fields: Any) -> None:
        os.write(replies, json.dumps(fields).encode() + b"\n")

    for line in os.fdopen(jobs, "rb"):
        job = json.loads(line)
        exercise, *rest = job["answer"]
        job["answer"] = answer = Answer(Exercise(*exercise), *rest)
        try:
            _prepare(answer.exercise, fork)
        except Exception as error:
            reply(error=f"{type(error).__name__}: {error}")
            continue
        memory = psutil.Process().memory_info().rss
        if not fork:
            reply(pid=os.getpid(), used=time.process_time(), memory=memory)
            _run(jobs, **job)
        gc.freeze()  # A collection in the copy would touch every page.
        if not (pid := os.fork()):
            os.close(replies)
            os.setsid()
            _run(jobs, **job)
        reply(pid=pid, used=0.0, memory=memory)
        reply(status=os.waitpid(pid, 0)[1])


def _prepare(exercise: Exercise, fork: bool) -> None:
    """Import what the checker needs. A framework must compute nothing here,
    because its threads would be missing from the copies."""
    import_module(exercise.checker.rpartition(".")[0])
    if fork and exercise.framework == "torch":
        import torch

        # The first optimizer imports for a second or more.
        torch.optim.SGD([torch.empty(0)])
    if exercise.framework == "tensorflow":
        import tensorflow as tf

        # Optimizing a graph does not pay for the few calls of a check.
        options = {"disable_meta_optimizer": True}
        tf.config.optimizer.set_experimental_options(options)


def _run(jobs: int, answer: Answer, folder: str, seconds: float) -> NoReturn:
    try:
        own = Path(folder, OWN)
        os.chdir(own / WORK)
        os.environ.update(dict.fromkeys(HOMES, str(own)))
        tempfile.tempdir = None
        output = os.open(Path(folder, OUTPUT), os.O_WRONLY | os.O_CREAT)
        os.dup2(output, 1)
        os.dup2(output, 2)
        _add_backstops(jobs, seconds)
        # Opened now, in case the answer uses up the open files.
        with Path(folder, OUTCOME).open("w", encoding="utf-8") as file:
            file.write(json.dumps(check(answer)))
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                child.kill()
    finally:
        os._exit(0)  # without waiting for the answer's threads


def _add_backstops(jobs: int, seconds: float) -> None:
    """Limits that hold between two looks, or if the command is killed."""
    if sys.platform == "win32":
        return
    import resource

    for kind, limit in {
        resource.RLIMIT_CPU: math.ceil(time.process_time() + 2 * seconds) + 5,
        resource.RLIMIT_FSIZE: MOST_WRITTEN + 1,
        resource.RLIMIT_CORE: 0,
    }.items():
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(kind, (limit, limit))

    def end_with_the_command() -> None:
        os.read(jobs, 1)  # No job comes now, so this waits for the end.
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=end_with_the_command, daemon=True).start()


if __name__ == "__main__":
    serve(fork="fork" in sys.argv)
