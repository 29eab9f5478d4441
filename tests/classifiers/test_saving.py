import errno
from pathlib import Path

import numpy as np
import pytest

from classifiers.network import logits, new_network
from classifiers.saving import load, save


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("name", ["net.npz", "net"])
def test_a_loaded_network_gives_the_same_logits(tmp_path, dtype, name):
    network = new_network([3, 4, 4, 2], "tanh", seed=5, dtype=dtype)
    save(network, tmp_path / name)
    loaded = load(tmp_path / name)
    assert loaded.sizes == network.sizes and loaded.theta.dtype == dtype
    assert (logits(loaded, np.eye(3)) == logits(network, np.eye(3))).all()


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"PK\x03\x04cut"])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "net").write_bytes(content)
    with pytest.raises(ValueError, match="net is not a saved network"):
        load(tmp_path / "net")


@pytest.mark.parametrize(
    ("theta", "message"),
    [
        (np.zeros(5), "holds 5 parameters.*need 6"),
        (np.array([None] * 6), "not a saved network"),  # It needs a pickle.
    ],
)
def test_wrong_parameters_are_refused(tmp_path, theta, message):
    np.savez(tmp_path / "n.npz", sizes=[2, 2], activation="relu", theta=theta)
    with pytest.raises(ValueError, match=message):
        load(tmp_path / "n.npz")


@pytest.mark.parametrize("earlier", [True, False])
def test_a_failed_save_changes_nothing(tmp_path, monkeypatch, earlier):
    write = Path.write_bytes

    def fill_the_disk(path, content):
        write(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    if earlier:
        save(new_network([2, 3, 2], seed=0), tmp_path / "net")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space left"):
        save(new_network([2, 3, 2], seed=1), tmp_path / "net")
    assert set(tmp_path.iterdir()) == set(before)
    assert all(path.read_bytes() == kept for path, kept in before.items())


def test_a_second_save_replaces_the_first(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(new_network([2, 3, 2]), "net")
    save(new_network([4, 2]), "net")
    assert load("net").sizes == (4, 2)
    assert [path.name for path in tmp_path.iterdir()] == ["net"]


def test_saving_to_a_link_writes_the_file_that_it_names(tmp_path):
    save(new_network([2, 3, 2]), tmp_path / "net")
    (tmp_path / "latest").symlink_to("net")
    save(new_network([4, 2]), tmp_path / "latest")
    assert (tmp_path / "latest").is_symlink()
    assert load(tmp_path / "net").sizes == (4, 2)
