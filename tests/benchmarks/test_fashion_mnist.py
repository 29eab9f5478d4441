import gzip

import numpy as np
import pytest

from benchmarks import fashion_mnist
from benchmarks.fashion_mnist import Settings, main
from classifiers.fashion_mnist import load

HOPELESS, SOUND = Settings(weight_decay=1e6), Settings((32,))


def idx(array):
    header = bytes([0, 0, 8, array.ndim])
    header += b"".join(n.to_bytes(4, "big") for n in array.shape)
    return header + array.astype(np.uint8).tobytes()


def write_part(folder, part, size, relabel=0):
    """Images of 2 by 5 pixels, in which class m lights pixel m."""
    labels = np.arange(size) % 10
    noise = np.random.default_rng(size).integers(0, 50, (size, 10))
    images = (200 * np.eye(10)[labels] + noise).reshape(size, 2, 5)
    for name, array in {
        "images-idx3": images,
        "labels-idx1": (labels + relabel) % 10,
    }.items():
        path = folder / f"{part}-{name}-ubyte.gz"
        path.write_bytes(gzip.compress(idx(array)))
    return images, labels


def test_images_become_float32_rows(tmp_path):
    images, labels = write_part(tmp_path, "train", 300)
    X, loaded = load(tmp_path, "train")
    assert X.dtype == np.float32
    assert np.array_equal(X, images.reshape(300, 10))
    assert np.array_equal(loaded, labels)


@pytest.mark.parametrize(
    "content",
    [
        b"plain text",
        gzip.compress(idx(np.arange(9)))[:-6],
        gzip.compress(idx(np.arange(9))[:-1]),
        gzip.compress(idx(np.arange(9))[:6]),
        gzip.compress(idx(np.zeros((3, 3)))),
    ],
    ids=["not gzip", "cut gzip", "cut array", "cut header", "two axes"],
)
def test_a_damaged_file_is_named(tmp_path, content):
    write_part(tmp_path, "train", 20)
    (tmp_path / "train-labels-idx1-ubyte.gz").write_bytes(content)
    with pytest.raises(ValueError, match=r"idx1-ubyte\.gz is not a whole"):
        load(tmp_path, "train")


@pytest.mark.parametrize("suffix", ["", ".gz"])
def test_files_that_a_browser_unpacked_load_too(tmp_path, suffix):
    images, labels = write_part(tmp_path, "t10k", 20)
    for path in list(tmp_path.iterdir()):
        content = gzip.decompress(path.read_bytes())
        path.unlink()
        path.with_suffix(suffix).write_bytes(content)
    X, loaded = load(str(tmp_path), "t10k")
    assert np.array_equal(X, images.reshape(20, 10))
    assert np.array_equal(loaded, labels)


def test_a_wrong_part_is_told_the_right_ones(tmp_path):
    with pytest.raises(ValueError, match="'train' or 't10k', not 'test'"):
        load(tmp_path, "test")


def test_a_missing_file_is_named_before_any_training(tmp_path, capsys):
    write_part(tmp_path, "train", 120)
    with pytest.raises(SystemExit):
        main([str(tmp_path)])
    printed = capsys.readouterr()
    assert "t10k-images-idx3-ubyte.gz" in printed.err and not printed.out


def test_the_test_set_has_no_say_in_the_choice(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(fashion_mnist, "RATE", 0.02)
    monkeypatch.setattr(fashion_mnist, "GRIDS", {"network": [HOPELESS, SOUND]})
    write_part(tmp_path, "train", 120)
    reports = []
    for relabel in (0, 1):
        write_part(tmp_path, "t10k", 50, relabel)
        main([str(tmp_path)])
        reports.append(capsys.readouterr().out.splitlines())
    (*choice, right), (*same_choice, wrong) = reports
    assert choice == same_choice and choice[-1] == f"  chosen {SOUND}"
    assert "test 1.0000 (95% interval 0.9287 to 1.0000)" in right
    assert "test 0.0000" in wrong
