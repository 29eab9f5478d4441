"""Installing the site's npm packages."""

import json

import pytest

from bookbuild.support.errors import BookError
from bookbuild.support.npm import node_modules


def write_lock(path, version):
    path.parent.mkdir(exist_ok=True)
    packages = {"": {}, "node_modules/katex": {"version": version}}
    path.write_text(json.dumps({"packages": packages}))


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A checkout on a machine with no Node."""
    monkeypatch.setenv("PATH", str(tmp_path))
    write_lock(tmp_path / "package-lock.json", "2.0.0")
    return tmp_path


def test_packages_that_match_the_lock_are_left_alone(root):
    write_lock(root / "node_modules" / ".package-lock.json", "2.0.0")
    assert node_modules(root) == root / "node_modules"


@pytest.mark.parametrize("installed", [None, "1.0.0"])
def test_missing_or_old_packages_need_node(root, installed):
    if installed:
        write_lock(root / "node_modules" / ".package-lock.json", installed)
    with pytest.raises(BookError, match=r"^[^\n]*needs Node\.js 20[^\n]*$"):
        node_modules(root)
