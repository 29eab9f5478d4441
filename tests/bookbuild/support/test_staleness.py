import pytest

from bookbuild.support.staleness import Record, fingerprint


def test_a_fingerprint_sees_every_change_at_any_depth(tmp_path):
    file = tmp_path / "a" / "b" / "one.py"
    file.parent.mkdir(parents=True)
    file.write_text("1")
    seen = [fingerprint(tmp_path, 1), fingerprint(tmp_path, "1")]
    file.write_text("2")
    seen.append(fingerprint(tmp_path, 1))
    file.rename(tmp_path / "a" / "one.py")
    seen.append(fingerprint(tmp_path, 1))
    assert len(set(seen)) == 4

    (tmp_path / ".hidden").write_text("3")
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / "__pycache__" / "one.pyc").write_text("4")
    assert fingerprint(tmp_path, 1) == seen[-1]


def test_an_input_that_has_moved_is_an_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        fingerprint(tmp_path / "gone")


def test_a_record_is_trusted_only_while_it_is_whole(tmp_path):
    record = Record(tmp_path / "record")
    wanted = {"a": "1", "b": "2"}
    assert record.stale(wanted) == ["a", "b"]
    record.write({"a": "1", "b": "old"})
    assert record.stale(wanted) == ["b"]
    record.path.write_text(record.path.read_text().replace("old", "2"))
    assert record.stale(wanted) == ["a", "b"]
    record.write(wanted)
    assert record.stale(wanted) == []
    record.erase()
    assert record.stale(wanted) == ["a", "b"]
