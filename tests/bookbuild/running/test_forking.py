"""A forked kernel gives what a new one gives, and leaves nothing behind."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from bookbuild.running import forking, kernel
from bookbuild.running.cache import Page, PageFailed
from bookbuild.support.errors import BookError

pytestmark = pytest.mark.skipif(not forking.POSSIBLE, reason="cannot fork")

CELLS = [
    "import os, subprocess, sys, numpy as np, threadpoolctl\n"
    "print(os.listdir(), {'a', 'b', 'c'}, subprocess.call(['false']))\n"
    "print({pool['num_threads'] for pool in threadpoolctl.threadpool_info()})",
    "os.system('echo from another program'); import time; time.sleep(0.3)",
    "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);",
    "import pandas as pd\npd.DataFrame({'a': [1.5]})",
]


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    folder = tmp_path_factory.mktemp("code")
    for name in ["used.py", "unused.py"]:
        (folder / name).write_text("VALUE = 1\n")
    return folder


@pytest.fixture(scope="module")
def server(code):
    with forking.fork_server(kernel.environment(code)) as process:
        yield process


@pytest.fixture
def page(code, tmp_path):
    def make(*sources):
        cells = [kernel.Cell(source, (), 10) for source in sources]
        return Page("page.md", cells, tmp_path / "run", code)

    return make


def wait_until_gone(pid):
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for _ in range(300):
            if process.status() == psutil.STATUS_ZOMBIE:
                return
            with suppress(psutil.TimeoutExpired):
                process.wait(0.1)
        pytest.fail(f"{process} is still running")


def test_the_outputs_are_those_of_a_new_kernel(page, server):
    forked, new = page(*CELLS).run(server), page(*CELLS).run()
    assert forked.outputs == new.outputs
    assert kernel.SVG in forked.outputs[2][0].data
    assert forked.versions.items() >= new.versions.items()


def test_the_libraries_are_loaded_and_the_project_is_not(page, server):
    run = page("import sys, used; assert 'pandas' in sys.modules").run(server)
    assert list(run.files) == ["used.py"]


def test_a_page_cannot_change_a_later_one(page, server):
    page("import numpy, os; numpy.pi = 3; os.environ['A'] = 'a'").run(server)
    later = "import numpy, os; assert numpy.pi > 3 and 'A' not in os.environ"
    page(later).run(server)


def test_pages_side_by_side_get_their_own_kernels(code, server):
    def echo(number):
        cells = [kernel.Cell(f"print({number})", (), 10)]
        return kernel.execute(cells, code, server).outputs[0][0].text

    with ThreadPoolExecutor(4) as pool:
        assert "".join(pool.map(echo, range(4))) == "0\n1\n2\n3\n"


def test_a_kernel_that_dies_fails_its_page_alone(page, server):
    with pytest.raises(PageFailed, match="10: Kernel died"):
        page("import os; os._exit(1)").run(server)
    page("1").run(server)


def test_a_kernel_and_its_programs_end_with_the_page(page, server):
    source = (
        "import os, subprocess\n"
        "print(os.getpid(), subprocess.Popen(['sleep', '600']).pid)"
    )
    for pid in page(source).run(server).outputs[0][0].text.split():
        wait_until_gone(int(pid))


def test_a_kernel_ends_when_the_build_is_gone(page, code, tmp_path):
    started = tmp_path / "started"
    endless = page(f"open({str(started)!r}, 'w')\nwhile True: pass")
    with (
        forking.fork_server(kernel.environment(code)) as server,
        ThreadPoolExecutor() as pool,
    ):
        running = pool.submit(endless.run, server)
        while not (started.exists() or running.done()):
            with suppress(TimeoutError):
                running.exception(timeout=0.05)
        server.stdin.close()  # as the system does for a killed build
        assert "Kernel died" in str(running.exception())


def test_the_server_adds_nothing_to_the_log(code, capfd):
    with forking.fork_server(kernel.environment(code)):
        pass
    assert capfd.readouterr() == ("", "")


def test_a_broken_library_stops_the_build(tmp_path, capfd):
    (tmp_path / "pandas.py").write_text("raise ImportError('half installed')")
    variables = kernel.environment(tmp_path)
    with (
        pytest.raises(BookError, match="libraries did not load"),
        forking.fork_server(variables),
    ):
        pass
    errors = capfd.readouterr().err
    assert "half installed" in errors
    assert "BOOK_REPORTS" not in errors
