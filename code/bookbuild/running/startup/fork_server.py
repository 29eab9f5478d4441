"""Import what most chapters need, then fork a kernel for each request.

``bookbuild.running.forking`` starts this script, and sends it one line of
JSON for each kernel. The reply is the kernel's process number.
"""

import gc
import json
import os
import signal
import sys
from importlib import import_module

from ipykernel.kernelapp import IPKernelApp

# No module of the project, since a run must record those that it loads itself.
# No framework, since few chapters need one and they start threads.
LIBRARIES = [
    "ipykernel.debugger",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
    "matplotlib.pyplot",
    "pandas",
    "sklearn.datasets",
    "sklearn.ensemble",
]


def be_kernel(arguments: list[str], cwd: str, env: dict[str, str]) -> None:
    """Turn this copy of the server into a kernel, as if newly started."""
    os.setsid()  # Ending the kernel then ends the programs that it started.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    os.chdir(cwd)
    os.environ.update(env)
    IPKernelApp.launch_instance(arguments, parent_handle=os.getppid())


def serve() -> None:
    """Fork until the pipe closes. Any kernel that is left then ends too."""
    for name in LIBRARIES:
        import_module(name)
    gc.freeze()  # A collection would make each kernel copy all of this.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Ended kernels vanish.
    print("ready", flush=True)
    for line in sys.stdin:
        if not (pid := os.fork()):
            return be_kernel(**json.loads(line))
        print(pid, flush=True)


if __name__ == "__main__":
    serve()
