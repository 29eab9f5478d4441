"""What one answer may use, and watching its processes from outside."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import psutil

INTERVAL = 0.1  # seconds between two looks
MOST_MEMORY = 1_000_000_000  # bytes, beyond what the checker had at the start
MOST_WRITTEN = 20_000_000  # bytes of output, and again of files
MOST_FILES = 1000
MOST_PROCESSES = 32


class Watch:
    """The process that checks one answer, and all that it starts.

    `used` and `memory` are its processor time and memory at the start.
    """

    def __init__(
        self, seconds: float, pid: int, used: float, memory: int
    ) -> None:
        self.seconds, self.pid = seconds, pid
        self.used_before, self.memory_before = used, memory
        self.used: dict[psutil.Process, float] = {}
        self.waited = 0.0
        with suppress(psutil.Error):  # It may have ended already.
            self.used[psutil.Process(pid)] = used

    def look(self) -> str:
        """The limit that has been passed, or "". Call it every INTERVAL."""
        for first in list(self.used)[:1]:
            with suppress(psutil.Error):
                for child in first.children(recursive=True):
                    self.used.setdefault(child, 0.0)
        earlier = sum(self.used.values())
        memory, statuses = 0, []
        for process in self.used:
            with suppress(psutil.Error), process.oneshot():
                self.used[process] = sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
                statuses.append(process.status())
        used = sum(self.used.values())
        # The clock on the wall would count other programs' turns. Only Linux
        # tells a process that waits for its turn from one that sleeps.
        is_held_up = sys.platform == "linux" and any(
            status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
            for status in statuses
        )
        if used - earlier < INTERVAL / 50 and not is_held_up:
            self.waited += INTERVAL
        if len(statuses) > MOST_PROCESSES:
            return f"It started more than {MOST_PROCESSES} processes."
        if memory - self.memory_before > MOST_MEMORY:
            return f"It used more than {MOST_MEMORY // 10**6:,} MB of memory."
        if used - self.used_before > self.seconds:
            return (
                f"It was still computing after {self.seconds:g} s. Look for "
                "an endless loop."
            )
        if self.waited > self.seconds:
            return f"It slept or waited for more than {self.seconds:g} s."
        return ""

    def kill(self) -> None:
        """End every process that is left."""
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
        for process in self.used:
            with suppress(psutil.Error):
                process.kill()


def look_at_files(output: Path, folder: Path) -> str:
    """The limit that an answer's output or its folder has passed, or ""."""
    megabytes = MOST_WRITTEN // 10**6
    if _size(output) > MOST_WRITTEN:
        return f"It printed more than {megabytes} MB."
    size = files = 0
    for parent, folders, names in os.walk(folder):
        files += len(folders) + len(names)
        if files > MOST_FILES:
            return f"It wrote more than {MOST_FILES:,} files."
        size += sum(_size(Path(parent, name)) for name in names)
    if size > MOST_WRITTEN:
        return f"It wrote more than {megabytes} MB to files."
    return ""


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.lstat().st_size
    return 0
