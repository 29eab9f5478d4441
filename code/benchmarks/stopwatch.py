"""Time several jobs in turns."""

import statistics
import time
from collections.abc import Callable

#: One whole run, ready to be timed.
Job = Callable[[], object]


def seconds(job: Job) -> float:
    """How long one run takes."""
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def in_turns(jobs: dict[str, Job], repeats: int) -> dict[str, float]:
    """Each job's median time."""
    # Taking turns spreads any change in the machine's speed over them all.
    rounds = [[seconds(job) for job in jobs.values()] for _ in range(repeats)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    return dict(zip(jobs, medians, strict=True))
