"""The starter notebooks on the site, and the solutions' absence from it."""

import os
import re
import subprocess
import sys
import zipfile

import nbformat
import pytest

from bookbuild.assignments.sources import PAGE, PYTHON, sections, solution
from editions.contents import article

TASKS = sections("assignment")
NAMES = [*TASKS, *sections("handout")]
RUN = """\
import json, pathlib, sys

sys.modules.update(dict.fromkeys(["bookbuild", "tensorflow", "keras"]))
for path in sys.argv[1:]:
    variables = {}
    for cell in json.loads(pathlib.Path(path).read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), variables)
print(sys.modules["classifiers"].__file__)
"""


@pytest.fixture(scope="module")
def folder(build):
    return build / "html/assignments"


def test_the_page_offers_every_notebook(build, folder):
    links = article(build, PAGE).select('a[href^="../../assignments/"]')
    expected = {f"{name}.ipynb" for name in NAMES}
    assert {link["href"].rpartition("/")[2] for link in links} == expected
    assert {path.name for path in folder.iterdir()} == expected


@pytest.mark.parametrize("name", TASKS)
def test_a_starter_has_the_seed_the_set_up_and_the_marks(folder, name):
    notebook = nbformat.read(folder / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    code = [c.source for c in notebook.cells if c.cell_type == "code"]
    assert code[1:] == ["SEED = 1", *PYTHON.findall(TASKS[name]), ""]
    text = "\n".join(c.source for c in notebook.cells)
    assert sum(map(int, re.findall(r"^\| (\d+) \|", text, re.M))) == 20
    assert "\n1. " in text and not re.search(r"\{\w+\}`|\\sigmoid", text)


def test_the_starters_run_with_only_the_wheel(build, folder, tmp_path):
    (wheel,) = (build / "html/notebooks").glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "wheel")
    assert (tmp_path / "wheel/classifiers/fashion_mnist.py").is_file()
    done = subprocess.run(
        [sys.executable, "-c", RUN, *(folder / f"{n}.ipynb" for n in TASKS)],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": "wheel", "MPLBACKEND": "agg"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1].startswith(str(tmp_path / "wheel"))


def published(folder):
    """The name and the bytes of each file, inside archives too."""

    def unpack(name, file):
        if name.endswith((".zip", ".whl")):
            archive = zipfile.ZipFile(file)
            for member in archive.namelist():
                yield from unpack(member, archive.open(member))
        else:
            yield name, file.read()

    for path in folder.rglob("*"):
        if path.is_file():
            with path.open("rb") as file:
                yield from unpack(path.relative_to(folder).as_posix(), file)


def test_no_solution_is_published(build):
    words = {
        "1-bayes": b"centroid with priors",
        "2-activation": b"bug_at_start",
        "3-audit": b"only_second > mcnemar",
        "4-table": b"failed_nests",
        "5-invariance": b"fit_neighbors",
        "6-components": b"by_strength",
    }
    for name in TASKS:
        assert words[name].decode() in "".join(solution(name))
    seen = set()
    for name, content in published(build / "html"):
        seen.add(name)
        assert not re.search(r"(^|/)solutions/", name)
        for mark in [b"Model solution ", b"For the marker", *words.values()]:
            assert mark not in content, (name, mark)
    index = (build / "html/searchindex.js").read_text("utf-8")
    assert PAGE in index and "solutions/" not in index
    assert {"searchindex.js", "classifiers/network.py"} <= seen
