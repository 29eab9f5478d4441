"""The package works when installed away from the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy
import pytest

from bookbuild.support.wheel import build_wheel
from tiny_book import ROOT

TRAIN = """\
import sys
sys.path += sys.argv[1:]
from classifiers import softmax_regression
from classifiers.datasets import GaussianClusters
from classifiers.scaling import Standardizer

clusters = GaussianClusters([(3, 3), (7, 7), (3, 7), (7, 3)], spread=1)
X, labels = clusters.sample(400, seed=0)
scale = Standardizer.fit(X)
W, b, _ = softmax_regression.train(scale(X), labels, 4, 0.01, 2000)
X, labels = clusters.sample(10_000, seed=1)
print(((scale(X) @ W.T + b).argmax(axis=1) == labels).mean())
"""


def from_wheel(folder):
    wheel = build_wheel(ROOT, folder)
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if "dist-info" not in top} == {"classifiers"}
    return wheel


def from_git(folder):
    """A repository of the files that git tracks or would track."""
    listing = ["git", "ls-files", "-z", "-co", "--exclude-standard"]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")
    for name in filter(lambda name: (ROOT / name).is_file(), names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for step in [["init"], ["add", "."], ["commit", "-m", "Test"]]:
        subprocess.run([*git, *step], cwd=folder, check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_the_installed_package_trains_softmax_regression(source, tmp_path):
    installed = tmp_path / "installed"
    pip = [sys.executable, "-m", "pip", "install", "--target", installed]
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, *offline, source(tmp_path / "source")], check=True)
    # Without site-packages, Python sees only the package and NumPy.
    for folder in Path(numpy.__file__).parents[1].glob("numpy*"):
        (installed / folder.name).symlink_to(folder)
    printed = subprocess.check_output(
        [sys.executable, "-I", "-S", "-c", TRAIN, installed], cwd=tmp_path
    )
    assert float(printed) == pytest.approx(0.955, abs=0.015)
