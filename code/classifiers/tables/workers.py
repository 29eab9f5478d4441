"""Running the rounds of cross-validation side by side, one on each core.

A worker is a new Python process that reads pickled jobs from a pipe. It is
not forked and never imports the caller's script, so it works alike on every
system, in a notebook, and without ``if __name__ == "__main__"``.

Unlike a process pool, the calling process takes jobs too. So it never waits
for a worker to import its libraries, and it finishes alone if workers fail.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, Any, Self, cast

from threadpoolctl import threadpool_limits


@dataclass
class _Job:
    call: Callable[[], Any]
    result: Any = None
    done: bool = False
    returned: Event = field(default_factory=Event)  # done, or given up on


class Workers:
    """A queue of jobs, shared by this process and any that `resize` adds.

    Use it in a ``with`` statement, which ends the other processes. After each
    job, `report` is given the numbers of jobs finished and queued so far.
    """

    def __init__(
        self, report: Callable[[int, int], object] = lambda *_: None
    ) -> None:
        self._report = report
        self._jobs: list[_Job] = []
        self._waiting: SimpleQueue[_Job | None] = SimpleQueue()
        self._processes: list[subprocess.Popen] = []
        self._threads: list[Thread] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.resize(1)
        for _ in self._threads:
            self._waiting.put(None)  # This wakes a thread that has no job.
        for thread in self._threads:
            thread.join()

    def resize(self, processes: int) -> None:
        """Start or end workers, to have this many processes with this one."""
        while 1 + len(self._processes) > processes:
            process = self._processes.pop()
            process.kill()
            process.wait()
        with suppress(OSError):  # The system allows no more.
            while 1 + len(self._processes) < processes:
                self._processes.append(process := _launch())
                thread = Thread(target=self._feed, args=[process], daemon=True)
                thread.start()
                self._threads.append(thread)

    def map(self, function: Callable, items: Iterable) -> Iterator:
        """Like the built-in `map`, but all the calls join the queue now."""
        jobs = [_Job(partial(function, item)) for item in items]
        self._jobs += jobs
        for job in jobs:
            self._waiting.put(job)
        return map(self._result, jobs)

    def _result(self, job: _Job) -> Any:
        """Work through the queue until this job is done."""
        while not job.done:
            try:
                self._run(cast(_Job, self._waiting.get_nowait()))
            except Empty:
                # The timeout lets Ctrl-C through on Windows.
                if job.returned.wait(timeout=0.2) and not job.done:
                    self._run(job)  # If it fails again, the caller sees why.
            self._report(sum(j.done for j in self._jobs), len(self._jobs))
        result, job.result = job.result, None
        return result

    def _run(self, job: _Job) -> None:
        job.result, job.done = job.call(), True

    def _feed(self, process: subprocess.Popen) -> None:
        """Keep one worker busy, from when it is ready until it ends."""
        jobs, results = cast(IO, process.stdin), cast(IO, process.stdout)
        # Whatever goes wrong, `_result` runs the job again in this process.
        with suppress(Exception), process:
            try:
                pickle.load(results)  # "ready"
                while job := self._waiting.get():
                    try:
                        _send(job.call, jobs)
                        job.result, job.done = pickle.load(results), True
                    finally:
                        job.returned.set()
            finally:
                process.kill()


def _launch() -> subprocess.Popen:
    """A worker that finds the same modules as this process, and no others."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
    )


def _send(value: object, pipe: IO[bytes]) -> None:
    pickle.dump(value, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _serve() -> None:
    """Be a worker, until a job fails or the pipe is closed."""
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    import_module("classifiers.tables.evaluation")
    # More threads would add up numbers in another order.
    with threadpool_limits(limits=1):
        _send("ready", results)
        while True:
            _send(pickle.load(sys.stdin.buffer)(), results)


if __name__ == "__main__":
    _serve()
