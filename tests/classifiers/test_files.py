import errno
import os
import sys
from pathlib import Path

import pytest

from classifiers.files import write_all

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")


def test_text_and_bytes_are_written_exactly(tmp_path):
    write_all({tmp_path / "a": "é\n", tmp_path / "b": b"\xff\r\n"})
    found = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert found == {"a": b"\xc3\xa9\n", "b": b"\xff\r\n"}


def test_one_failed_file_leaves_the_others_as_they_were(tmp_path):
    old, lost = tmp_path / "out.csv", tmp_path / "no" / "page.html"
    old.write_text("old")
    with pytest.raises(FileNotFoundError) as caught:
        write_all({old: "x", lost: "y"})
    assert caught.value.filename == str(lost)
    assert old.read_text() == "old" and list(tmp_path.iterdir()) == [old]


def test_a_locked_file_is_reported_under_its_name(tmp_path, monkeypatch):
    def locked(draft, path):
        raise OSError(errno.EACCES, "Access is denied", str(draft))

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(PermissionError) as caught:
        write_all({tmp_path / "out.csv": "x"})
    assert caught.value.filename == str(tmp_path / "out.csv")
    assert not list(tmp_path.iterdir())


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_replaced_file_keeps_its_permissions(tmp_path, mode):
    path, link = tmp_path / "out.csv", tmp_path / "latest"
    path.touch()
    path.chmod(mode)
    link.symlink_to(path)
    write_all({link: "new"})
    assert link.is_symlink() and path.read_text() == "new"
    assert path.stat().st_mode & 0o777 == mode


@posix
def test_a_new_file_gets_the_usual_permissions(tmp_path):
    before = os.umask(0o027)
    try:
        write_all({tmp_path / "out.csv": "new"})
    finally:
        os.umask(before)
    assert (tmp_path / "out.csv").stat().st_mode & 0o777 == 0o640
