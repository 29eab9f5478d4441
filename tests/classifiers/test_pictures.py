"""Reading pictures as people have them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from classifiers.pictures import picture_files, read_folder, read_picture

#: Four gray quarters, which differ under every rotation and reflection.
QUARTERS = np.array([[0, 85], [170, 255]], np.uint8)


def quarters(side=64):
    return Image.fromarray(
        QUARTERS.repeat(side // 2, axis=0).repeat(side // 2, axis=1)
    )


def corners(path):
    pixels = read_picture(path, 16)
    assert (pixels.shape, pixels.dtype) == ((3, 16, 16), np.float32)
    return pixels[:, 3::9, 3::9] * 255


@pytest.fixture
def folder(tmp_path):
    for name, color in [("red", "red"), ("blue", "blue")]:
        (tmp_path / name).mkdir()
        Image.new("RGB", (9, 20), color).save(tmp_path / name / "a.png")
    return tmp_path


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [
        *((mode, "JPG") for mode in ["L", "RGB", "CMYK"]),
        *((mode, "png") for mode in ["L", "LA", "P", "RGB", "RGBA"]),
        *(("RGB", suffix) for suffix in ["gif", "bmp", "webp", "tiff"]),
    ],
)
@pytest.mark.parametrize("side", [10, 300])
def test_every_mode_gives_the_same_pixels(tmp_path, mode, suffix, side):
    path = tmp_path / f"a.{suffix}"
    quarters(side).convert(mode).save(path, quality=98)
    assert_allclose(corners(path), [QUARTERS] * 3, atol=3)


@pytest.mark.parametrize("suffix", ["png", "tif", "pgm"])
def test_16_bit_levels_are_scaled(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    Image.fromarray(np.asarray(quarters(), np.uint16) * 257).save(path)
    assert_allclose(corners(path), [QUARTERS] * 3, atol=1)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif"])
@pytest.mark.parametrize(
    ("tag", "store"),
    [
        (1, np.copy),
        (2, np.fliplr),
        (3, lambda a: np.rot90(a, 2)),
        (5, np.transpose),
        (6, np.rot90),
        (8, lambda a: np.rot90(a, -1)),
    ],
)
def test_the_exif_orientation_is_applied(tmp_path, tag, store, suffix):
    exif, path = Image.Exif(), tmp_path / f"a.{suffix}"
    exif[0x0112] = tag
    Image.fromarray(store(np.asarray(quarters(256)))).save(path, exif=exif)
    assert_allclose(corners(path), [QUARTERS] * 3, atol=3)


def test_transparent_pixels_become_white(tmp_path):
    path, right = tmp_path / "a.png", [[[255, 85], [170, 255]]] * 3
    deep = Image.fromarray(np.asarray(quarters(), np.uint16) * 257)
    for picture in (quarters(), quarters().convert("P"), deep):
        picture.save(path, transparency=0)
        assert_allclose(corners(path), right, atol=1)
    Image.new("RGBA", (5, 5), (255, 0, 0, 102)).save(path)
    assert_allclose(corners(path)[:, 0, 0], [255, 153, 153], atol=1)


def test_the_central_square_is_kept(tmp_path):
    wide = Image.new("L", (192, 64), 128)
    wide.paste(quarters(), (64, 0))
    wide.save(tmp_path / "a.png")
    assert_allclose(corners(tmp_path / "a.png"), [QUARTERS] * 3, atol=1)


def test_labels_follow_the_folders_and_strays_are_skipped(folder):
    for name in ["red/old.jpg", "red/.cache", ".git", "__MACOSX/red"]:
        (folder / name).mkdir(parents=True)
    for name in ["red/B.JPEG", "red/old.jpg/c.Png", "red/.cache/d.png"]:
        Image.new("RGB", (50, 7), "red").save(folder / name)
    for name in [".DS_Store", "red/.DS_Store", "red/._a.png", "red/Thumbs.db"]:
        (folder / name).write_text("not a picture")
    X, labels, names = read_folder(str(folder), 4)
    assert (names, labels.tolist()) == (["blue", "red"], [0, 1, 1, 1])
    assert X.shape == (4, 3, 4, 4)
    colors = [[0, 0, 1], *[[1, 0, 0]] * 3]
    assert_allclose(X.mean(axis=(2, 3)), colors, atol=0.02)
    listed = [path.name for path in picture_files(folder)["red"]]
    assert listed == ["B.JPEG", "a.png", "c.Png"]


@pytest.mark.parametrize("suffix", ["jpg", "png", "gif", "bmp"])
@pytest.mark.parametrize("kept", [0, 0.05, 0.7])
def test_a_file_that_was_cut_short_is_named(folder, suffix, kept):
    path = folder / "red" / f"cut.{suffix}"
    noise = np.random.default_rng(0).integers(256, size=(64, 64), dtype="u1")
    Image.fromarray(noise).save(path)
    path.write_bytes(path.read_bytes()[: int(kept * path.stat().st_size)])
    with pytest.raises(ValueError, match=f"cannot read .*cut.{suffix}"):
        read_folder(folder)


def test_pictures_that_cannot_be_read_are_not_skipped(folder):
    Image.new("F", (4, 4), 0.5).save(folder / "red" / "depth.tif")
    with pytest.raises(ValueError, match=r"depth\.tif .*32-bit"):
        read_folder(folder)
    (folder / "blue" / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    with pytest.raises(ValueError, match=r"IMG_1\.HEIC .*JPEG or PNG"):
        read_folder(folder)


def test_a_wrong_folder_is_named(folder):
    with pytest.raises(ValueError, match=r"no folder .*green"):
        read_folder(folder / "green")
    with pytest.raises(ValueError, match=r"no file .*b\.png"):
        read_picture(folder / "b.png")
    with pytest.raises(ValueError, match="red needs a subfolder for each"):
        read_folder(folder / "red")
    with pytest.raises(ValueError, match="size must be"):
        read_folder(folder, 0)
    (folder / "green").mkdir()
    (folder / "green" / "notes.txt").write_text("none yet")
    with pytest.raises(ValueError, match="the class 'green' is empty"):
        read_folder(folder)
