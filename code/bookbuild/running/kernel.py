"""Run one page's cells in a kernel of their own, in an empty folder."""

import json
import os
import sys
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from bookbuild.running import svg
from bookbuild.running.forking import Forker, Server
from bookbuild.support.colors import without_colors

STARTUP = Path(__file__).parent / "startup"
SECONDS_PER_CELL = 900
TAGS = {"starter", "raises-exception", "expect-stderr"}

# One thread each: sums then add up in the same order however many chapters
# run side by side.
SETTINGS = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "TF_CPP_MIN_LOG_LEVEL": "2",
    "TF_ENABLE_ONEDNN_OPTS": "0",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # A fixed date for figures. Zip files use it too, and start at 1980.
    "SOURCE_DATE_EPOCH": "946684800",
    "MATPLOTLIBRC": str(STARTUP / "matplotlibrc"),
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}
SVG = "image/svg+xml"


@dataclass(frozen=True)
class Cell:
    """A code cell, with those of its tags that affect running it."""

    source: str
    tags: tuple[str, ...]
    line: int = field(repr=False)

    @property
    def last_line(self) -> str:
        """In a starter, and in its solution, the call to the checker."""
        return self.source.rstrip().rpartition("\n")[2]


@dataclass
class Result:
    """Each cell's outputs, up to the first failure if there is one."""

    outputs: list[list[NotebookNode]] = field(default_factory=list)
    modules: list[tuple[str, str | None]] = field(default_factory=list)
    failure: str = ""


def execute(cells: list[Cell], code: Path, server: Server | None) -> Result:
    """Run the cells, with the folder `code` first on their import path.

    With a `server`, the kernel is forked from it.
    """
    result = Result()
    checks = {cell.last_line for cell in cells if "starter" in cell.tags}
    notebook = v4.new_notebook()
    notebook.cells = [v4.new_code_cell(cell.source) for cell in cells]
    report = v4.new_code_cell("__import__('sitecustomize').report()")
    notebook.cells.append(report)
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary)
        (folder / "work").mkdir()
        client = _client(notebook, folder, server)
        own = {"IPYTHONDIR": temporary, "BOOK_REPORTS": temporary}
        with client.setup_kernel(
            cwd=folder / "work",
            env=environment(code) | own,
            stdout=DEVNULL,
            stderr=DEVNULL,
            cleanup_kc=True,
        ):
            for index, cell in enumerate(cells):
                ran = notebook.cells[index]
                try:
                    client.execute_cell(ran, index)
                    cause = _fault(cell, ran.outputs, checks)
                except (CellTimeoutError, DeadKernelError) as error:
                    cause = str(error)
                if cause:
                    result.failure = f"{cell.line}: {cause}"
                    return result
                hidden = "starter" in cell.tags
                result.outputs.append([] if hidden else _tidy(ran.outputs))
            client.execute_cell(report, len(cells))
        for path in folder.glob("*.loaded"):
            result.modules += json.loads(path.read_text()).items()
    return result


def _client(
    notebook: NotebookNode, folder: Path, server: Server | None
) -> NotebookClient:
    # With no kernel folders, "python3" is the Python that runs the build.
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        connection_file=str(folder / "kernel.json"),
        # Kernels that start together would race for ports.
        transport="tcp" if os.name == "nt" else "ipc",
    )
    if server:
        forker = Forker(parent=manager, kernel_spec=manager.kernel_spec)
        forker.server, manager.provisioner = server, forker
    return NotebookClient(
        notebook,
        km=manager,
        timeout=SECONDS_PER_CELL,
        startup_timeout=SECONDS_PER_CELL,
        allow_errors=True,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        extra_arguments=["--ext=book_figures"],
    )


def environment(code: Path) -> dict[str, str]:
    """The environment variables that all kernels share."""
    variables = os.environ | SETTINGS
    # Under this name, ipykernel stops capturing what C libraries print.
    variables.pop("PYTEST_CURRENT_TEST", None)
    commands = [str(Path(sys.executable).parent), os.environ["PATH"]]
    return variables | {
        "PATH": os.pathsep.join(commands),
        "PYTHONPATH": os.pathsep.join([str(STARTUP), str(code)]),
    }


def _fault(cell: Cell, outputs: list[NotebookNode], checks: set[str]) -> str:
    """Say what is wrong with a cell's outputs, or nothing."""
    errors = [out for out in outputs if out.output_type == "error"]
    stdout, stderr = (
        "".join(out.text for out in outputs if out.get("name") == name)
        for name in ["stdout", "stderr"]
    )
    if "raises-exception" in cell.tags:
        if not errors:
            return "the cell is tagged raises-exception, but raised nothing"
    elif errors:
        traceback = "\n".join(errors[0].traceback)
        return f"the cell raised {errors[0].ename}\n{_plain(traceback)}"
    if stderr and "expect-stderr" not in cell.tags:
        return f"the cell wrote to standard error\n{stderr}"
    is_solution = cell.last_line in checks and "starter" not in cell.tags
    if is_solution and not stdout.endswith("Correct.\n"):
        return f"the solution does not pass its checker\n{stdout}"
    return ""


def _tidy(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Cut tracebacks down to the error, and SVGs to what is seen."""
    for output in outputs:
        if output.output_type == "error":
            output.traceback = [f"{output.ename}: {_plain(output.evalue)}"]
        elif SVG in output.get("data", {}):
            output.data[SVG] = svg.tidy(output.data[SVG])
            frames = output.metadata.get(SVG, {}).get("frames", [])
            frames[:] = map(svg.tidy, frames)
    return outputs


def _plain(text: str) -> str:
    return without_colors(text).strip()
