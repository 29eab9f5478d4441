"""Starting the processes of a data-parallel run, all on this machine."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from classifiers.input_checks import check_count


def loopback() -> dict[str, str]:
    """Environment variables that keep the Gloo back end on this machine."""
    if sys.platform == "win32":
        return {}  # Gloo does not know the name that Python gives there.
    return {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1)}


def torchrun(processes: int, *arguments: str) -> None:
    """Run a script, or ``-m`` and a module, in several local processes.

    This needs PyTorch to be built with the libuv library, and the Windows
    build is not. Use `launch` there, which does not need libuv.
    """
    command = [sys.executable, "-m", "torch.distributed.run", "--standalone"]
    command += ["--local-addr=127.0.0.1", f"--nproc-per-node={processes}"]
    result = subprocess.run(
        [*command, *arguments],
        env=os.environ | loopback(),
        capture_output=True,
        text=True,
    )
    if result.returncode:
        raise RuntimeError(f"torchrun failed:\n{result.stderr}")


def launch(processes: int, *arguments: str) -> None:
    """Like `torchrun`, but the processes find each other through a file.

    Each gets the environment variables ``RANK``, ``WORLD_SIZE`` and
    ``INIT_METHOD`` (the file's address), which
    `classifiers.pytorch.distributed.join_group` reads. If one process fails,
    the others are stopped.
    """
    check_count("processes", processes)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        # Not as_uri: on Linux, PyTorch would not decode a %20 in the path.
        store = Path(folder, "store").as_posix().lstrip("/")
        shared = {
            "INIT_METHOD": f"file:///{store}",
            "WORLD_SIZE": str(processes),
            "OMP_NUM_THREADS": "1",
        }
        logs = [Path(folder, f"{rank}.log") for rank in range(processes)]
        workers = []
        for rank, log in enumerate(logs):
            worker = subprocess.Popen(
                [sys.executable, *arguments],
                env=os.environ | loopback() | shared | {"RANK": str(rank)},
                stdout=cleanup.enter_context(log.open("wb")),
                stderr=subprocess.STDOUT,
            )
            cleanup.callback(worker.wait)
            cleanup.callback(worker.kill)  # Callbacks run last to first.
            workers.append(worker)
        _wait_for_all(workers, logs)


def _wait_for_all(
    workers: list[subprocess.Popen[bytes]], logs: list[Path]
) -> None:
    """Return when all have succeeded, or raise as soon as any has failed."""
    while True:
        codes = [worker.poll() for worker in workers]
        failures = [
            f"rank {rank} failed:\n{logs[rank].read_text(errors='replace')}"
            for rank, code in enumerate(codes)
            if code
        ]
        if failures:
            raise RuntimeError("\n".join(failures))
        if None not in codes:
            return
        time.sleep(0.05)
