"""What a page's run gives, and when its cache entry stops being current."""

import threading
import time
from dataclasses import replace

import numpy as np
import pytest

from bookbuild.results import keep
from bookbuild.running.cache import Page, PageFailed
from bookbuild.running.kernel import Cell


@pytest.fixture
def make_page(tmp_path):
    package = tmp_path / "code" / "sample"
    (package / "styles").mkdir(parents=True)
    for name in ["__init__.py", "used.py", "unused.py", "styles/data.txt"]:
        (package / name).write_text("VALUE = 1\n")

    def make(*sources, **tagged):
        cells = [Cell(source, (), 10) for source in sources]
        cells += [
            Cell(source, (tag.replace("_", "-"),), 20)
            for tag, source in tagged.items()
        ]
        return Page("page.md", cells, tmp_path / "run", package.parent)

    return make


def is_current_after_edit(page, name):
    path = page.code / "sample" / name
    path.write_text("VALUE = 22\n")
    current = page.is_current(page.last_run())
    path.write_text("VALUE = 1\n")
    return current


def test_a_run_depends_on_what_it_loaded_and_nothing_else(make_page):
    page = make_page("import numpy, sample.used")
    run = page.run()
    assert page.is_current(run)
    assert is_current_after_edit(page, "unused.py")
    for name in ["used.py", "__init__.py", "styles/data.txt"]:
        assert not is_current_after_edit(page, name)

    assert run.versions["numpy"] == np.__version__
    assert "torch" not in run.versions
    assert not page.is_current(replace(run, versions={"numpy": "1.0"}))

    (cell,) = page.cells
    assert replace(page, cells=[replace(cell, line=99)]).is_current(run)
    for change in [{"source": "1"}, {"tags": ("expect-stderr",)}]:
        edited = replace(page, cells=[replace(cell, **change)])
        assert not edited.is_current(run)

    (page.code / "sample/used.py").unlink()
    assert not page.is_current(run)


def test_a_run_depends_on_what_its_subprocesses_loaded(make_page):
    page = make_page("!python -m sample.used")
    page.run()
    assert not is_current_after_edit(page, "used.py")
    assert is_current_after_edit(page, "unused.py")


def test_an_edit_during_the_run_leaves_no_current_entry(make_page, tmp_path):
    imported, edited = tmp_path / "imported", tmp_path / "edited"
    page = make_page(
        "import os, sample.used\n"
        f"os.mkdir({str(imported)!r})\n"
        f"while not os.path.exists({str(edited)!r}): pass"
    )
    running = threading.Thread(target=page.run)
    running.start()
    while running.is_alive() and not imported.exists():
        time.sleep(0.05)
    (page.code / "sample/used.py").write_text("VALUE = 22\n")
    edited.touch()
    running.join()
    assert not page.is_current(page.last_run())


def test_a_damaged_entry_is_a_miss(make_page):
    page = make_page("print('forty-two')")
    page.run()
    whole = page.entry.read_bytes()
    assert page.last_run().outputs[0][0]["text"] == "forty-two\n"
    for damaged in [b"", b"\xff\n", whole[:-9], whole.replace(b"two", b"six")]:
        page.entry.write_bytes(damaged)
        assert page.last_run() is None


def test_cells_run_in_an_empty_folder_with_one_thread(make_page):
    make_page(
        "import os, numpy, threadpoolctl\n"
        "assert os.listdir() == []\n"
        "pools = threadpoolctl.threadpool_info()\n"
        "assert {pool['num_threads'] for pool in pools} == {1}"
    ).run()


def test_a_cell_can_write_a_zip_file(make_page):
    make_page(
        "import os, time, zipfile\n"
        "assert time.gmtime(int(os.environ['SOURCE_DATE_EPOCH']))[0] > 1980\n"
        "zipfile.ZipFile('a.zip', 'w').writestr('name', 'text')"
    ).run()


def test_lessons_show_no_path_and_starters_show_nothing(make_page):
    page = make_page(
        raises_exception="import json; json.loads('')",
        expect_stderr="import warnings; warnings.warn('careful')",
        starter="print('Not yet.')",
    )
    (error,), (warning,), starter = page.run().outputs
    assert error.traceback == [
        "JSONDecodeError: Expecting value: line 1 column 1 (char 0)"
    ]
    assert warning.text == "UserWarning: careful\n"
    assert starter == []


@pytest.mark.parametrize(
    ("sources", "tagged", "message"),
    [
        (["assert 1 > 2"], {}, "10: the cell raised AssertionError"),
        (["import numpy; numpy.log(0)"], {}, "divide by zero"),
        (["import os; os._exit(1)"], {}, "10: Kernel died"),
        ([], {"raises_exception": "1"}, "20: .* raised nothing"),
        ([], {"starter": "import absent"}, "20: .* ModuleNotFoundError"),
        (
            ["print('Not yet.')"],
            {"starter": "print('Not yet.')"},
            "does not pass its checker",
        ),
    ],
)
def test_a_failure_is_named_and_not_stored(
    make_page, sources, tagged, message
):
    page = make_page(*sources, **tagged)
    with pytest.raises(PageFailed, match=f"(?s)^page.md:.*{message}"):
        page.run()
    assert page.last_run() is None


def test_keep_sends_plain_values(monkeypatch):
    sent = []
    monkeypatch.setattr(
        "bookbuild.results.display",
        lambda bundle, **_: sent.extend(bundle.values()),
    )
    keep(a=np.float64(0.5), b=np.int32(3), c=np.array(2.0), d=np.str_("x"))
    assert sent == ["0.5", "3", "2.0", "'x'"]
    with pytest.raises(TypeError, match="row must be a number"):
        keep(row=np.ones(3))
    with pytest.raises(ValueError, match="loss is nan"):
        keep(loss=np.nan)
