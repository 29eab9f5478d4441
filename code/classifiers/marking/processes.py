"""Checking many answers at once, each in a process of its own."""

import json
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from classifiers.marking import worker
from classifiers.marking.catalog import Answer
from classifiers.marking.limits import INTERVAL, Watch, look_at_files
from classifiers.marking.outcomes import Outcome, not_marked, stopped

#: Windows has no fork, and macOS's own libraries can crash after one.
FORK = sys.platform == "linux"
#: What Python needs to find its libraries. No other variable is passed on.
KEPT = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
SETTINGS = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "agg",
    "CUDA_VISIBLE_DEVICES": "-1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
}
ENDED = "It ended Python before the check was over, by an exit or a crash."


def check_all(
    answers: Iterable[Answer],
    seconds: float,
    jobs: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> dict[Answer, Outcome]:
    """Each answer's outcome, from `jobs` workers. Equal answers run once."""
    # In this order, each worker imports each framework once.
    todo = sorted(dict.fromkeys(answers), key=lambda a: a.exercise.framework)
    cancel = threading.Event()
    local = threading.local()
    workers: list[Worker] = []

    def check(answer: Answer) -> Outcome:
        if not hasattr(local, "worker"):
            local.worker = Worker(seconds, cancel)
            workers.append(local.worker)
        return local.worker.check(answer)

    outcomes = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(check, answer) for answer in todo]
        for answer, future in zip(todo, futures, strict=True):
            while answer not in outcomes:
                progress(sum(f.done() for f in futures), len(todo))
                # On Windows, Ctrl+C cannot end a wait that has no limit.
                with suppress(TimeoutError):
                    outcomes[answer] = future.result(timeout=0.5)
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
        for each in workers:
            each.close()
    return outcomes


class Worker:
    """This side of the program in `worker`, which is started when needed."""

    def __init__(self, seconds: float, cancel: threading.Event) -> None:
        self.seconds, self.cancel = seconds, cancel
        self.process: subprocess.Popen | None = None
        self.framework = ""

    def check(self, answer: Answer) -> Outcome:
        """Have the answer checked, and leave nothing of it behind."""
        if answer.exercise.framework != self.framework:
            self.close()
            self.framework = answer.exercise.framework
        with _scratch() as name:
            folder = Path(name)
            (folder / worker.OWN / worker.WORK).mkdir(parents=True)
            self._send(answer, folder)
            while (started := self._reply()) is None:
                pass  # Importing is not counted against the answer.
            if not started:
                self.close()
            if "pid" not in started:
                return not_marked(self._cannot_start(started.get("error")))
            reason = self._supervise(Watch(self.seconds, **started), folder)
            if reason:
                return stopped(reason)
            with suppress(OSError, ValueError, TypeError):
                text = (folder / worker.OUTCOME).read_bytes()
                return Outcome(*json.loads(text))
            return stopped(ENDED)

    def close(self) -> None:
        """End the program, if it runs."""
        if self.process:
            self.process.kill()
            self.process.wait()
            with suppress(OSError):
                self.jobs.close()
            self.home.cleanup()
            self.process = None

    def _start(self) -> None:
        self.home = _scratch()
        paths = [str(Path(path).resolve()) for path in sys.path if path]
        variables = {k: os.environ[k] for k in KEPT if k in os.environ}
        variables |= SETTINGS | dict.fromkeys(worker.HOMES, self.home.name)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__, *["fork"] * FORK],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.home.name,
            env=variables | {"PYTHONPATH": os.pathsep.join(paths)},
            start_new_session=True,
        )
        assert self.process.stdin and self.process.stdout
        self.jobs, lines = self.process.stdin, self.process.stdout
        replies: queue.SimpleQueue[dict] = queue.SimpleQueue()
        self.replies = replies

        def listen() -> None:
            with lines, suppress(ValueError):
                for line in lines:
                    replies.put(json.loads(line))
            replies.put({})

        threading.Thread(target=listen, daemon=True).start()

    def _send(self, answer: Answer, folder: Path) -> None:
        if not self.process:
            self._start()
        job = {
            "answer": answer,
            "folder": str(folder),
            "seconds": self.seconds,
        }
        with suppress(OSError):  # If it has ended, its reply will say so.
            self.jobs.write(json.dumps(job).encode() + b"\n")
            self.jobs.flush()

    def _reply(self) -> dict | None:
        """The next reply: empty at the program's end, None if none yet."""
        if self.cancel.is_set():
            raise CancelledError
        with suppress(queue.Empty):
            return self.replies.get(timeout=INTERVAL)
        return None

    def _supervise(self, watch: Watch, folder: Path) -> str:
        """Wait for the answer's end. Return the limit it passed, or ""."""
        files = folder / worker.OUTPUT, folder / worker.OWN
        reason, ended = "", None
        try:
            while (ended := self._reply()) is None:
                reason = reason or look_at_files(*files) or watch.look()
                if reason:
                    watch.kill()
        finally:
            watch.kill()
            if not ended:
                self.close()
        return reason or look_at_files(*files)

    def _cannot_start(self, error: str | None) -> str:
        reason = f"Its checker cannot start ({error or 'Python crashed'})."
        if self.framework:
            reason += f" Install {self.framework} with pip, and mark again."
        return reason


def _scratch() -> TemporaryDirectory:
    return TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True)
