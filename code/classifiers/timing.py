"""How long a piece of work takes, and where the time goes (chapter 10)."""

import os
import pickle
import pstats
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from pathlib import Path


def seconds(work: Callable[[], object], tries: int = 3) -> float:
    """The processor time of one call of `work`, in the fastest try."""
    work()  # The first call may load, allocate or compile.
    timer = timeit.Timer(work, timer=time.process_time)
    calls = 1
    while (first := timer.timeit(calls)) < 0.05:
        calls *= 2  # That was too short for some clocks to measure.
    return min([first, *timer.repeat(tries - 1, calls)]) / calls


_PROFILE_THREE_CALLS = """
import cProfile, pickle, pstats, sys

call, tries = sys.stdin.buffer.read(), []
for _ in range(3):
    function, arguments = pickle.loads(call)
    with cProfile.Profile() as profiler:
        function(*arguments)
    tries.append(pstats.Stats(profiler))
min(tries, key=lambda stats: stats.total_tt).dump_stats(sys.argv[1])
"""
_ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


def profile(
    function: Callable[..., object], *arguments: object
) -> pstats.Stats:
    """cProfile's record of the fastest of three calls, on one thread.

    The calls are made in a new process, on copies of the arguments, because
    since Python 3.12 cProfile also records the calls of every other thread,
    and a notebook has several. So the function must come from a module. The
    times are from the wall clock, since on Windows the processor clock ticks
    only 64 times a second.
    """
    if getattr(function, "__module__", None) == "__main__":
        raise ValueError(
            "the function must be imported from a module, not defined in "
            "the notebook or script that profiles it"
        )
    imports = {"PYTHONPATH": os.pathsep.join(sys.path)}
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "profile"))
        result = subprocess.run(
            [sys.executable, "-c", _PROFILE_THREE_CALLS, path],
            input=pickle.dumps((function, arguments)),
            env=os.environ | _ONE_THREAD | imports,
            capture_output=True,
        )
        if result.returncode:
            cause = result.stderr.decode(errors="replace")
            raise RuntimeError(f"the profiled call failed:\n{cause}")
        stats = pstats.Stats(path)
    stats.files = []  # type: ignore[attr-defined]  # Not printed: it is gone.
    return stats.strip_dirs()
