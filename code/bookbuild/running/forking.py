"""Kernels forked from a process that has already imported the libraries.

Each page still gets a process of its own, which no other page has touched.
"""

import asyncio
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning import LocalProvisioner

from bookbuild.support.errors import BookError
from bookbuild.support.upstream import require

#: Windows cannot fork, and on macOS the system's libraries make it unsafe.
POSSIBLE = sys.platform == "linux"

Server = subprocess.Popen[str]
_one_request = Lock()


@contextmanager
def fork_server(environment: dict[str, str]) -> Iterator[Server]:
    """The process of ``startup/fork_server.py``, once it is ready."""
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "fork_server"],
        # Otherwise ipykernel's debugger, which is not used, prints a warning.
        env=environment | {"PYDEVD_DISABLE_FILE_VALIDATION": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,  # Ctrl-C is for the build alone.
    ) as server:
        assert server.stdout
        if not server.stdout.readline():
            raise BookError("The chapters' libraries did not load; see above.")
        yield server


class Forker(LocalProvisioner):
    """Jupyter's hook for starting a kernel in another way."""

    server: Server
    process: Any

    async def launch_kernel(
        self, cmd: list[str], **how: Any
    ) -> KernelConnectionInfo:
        """Have the server do what the command would."""
        require(
            cmd[1:3] == ["-m", "ipykernel_launcher"],
            "ipykernel",
            "its kernel should start as python -m ipykernel_launcher",
        )
        request = {"arguments": cmd[3:], "cwd": how["cwd"], "env": how["env"]}
        pipe, replies = self.server.stdin, self.server.stdout
        assert replies
        with _one_request:
            print(json.dumps(request, default=str), file=pipe, flush=True)
            self.process = psutil.Process(int(replies.readline()))
        self.pid = self.pgid = self.process.pid
        return self.connection_info

    async def poll(self) -> int | None:
        """None while the kernel runs. Its exit status is not kept."""
        return None if self.process and self.process.is_running() else 0

    async def wait(self) -> int:
        """Wait for the kernel to end."""
        while await self.poll() is None:
            await asyncio.sleep(0.01)
        self.process = None
        return 0
