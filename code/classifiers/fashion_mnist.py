"""Read Fashion-MNIST from its four standard files (chapter 15).

Nothing is downloaded. The files are in the folder ``data/fashion`` of
https://github.com/zalandoresearch/fashion-mnist.
"""

import gzip
import math
import struct
import zlib
from pathlib import Path

import numpy as np

from classifiers.arrays import Integers
from classifiers.datasets import Dataset
from classifiers.input_checks import check_dataset

CLASSES = 10


def load(folder: str | Path, part: str) -> Dataset:
    """The part "train" or "t10k", with each image as a row of float32.

    The pixels run from 0 to 255. The files may be gzipped, as they are
    published, or unpacked, as some browsers leave them.
    """
    if part not in ("train", "t10k"):
        raise ValueError(f"part must be 'train' or 't10k', not {part!r}")
    folder = Path(folder).expanduser()
    images = _read_idx(_find(folder, f"{part}-images-idx3-ubyte"), 3)
    labels = _read_idx(_find(folder, f"{part}-labels-idx1-ubyte"), 1)
    rows = images.reshape(len(images), -1)
    return check_dataset(rows, labels, CLASSES, dtype=np.float32)


def _find(folder: Path, name: str) -> Path:
    for path in (folder / f"{name}.gz", folder / name):
        if path.is_file():
            return path
    raise FileNotFoundError(f"{name}.gz is not in {folder.resolve()}")


def _read_idx(path: Path, dimensions: int) -> Integers:
    """The array of bytes in an IDX file."""
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):  # as every gzip file does
        try:
            data = gzip.decompress(data)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise ValueError(
                f"{path} is not a whole gzip file; download it again"
            ) from error
    start = 4 + 4 * dimensions
    if len(data) >= start and data[:4] == bytes([0, 0, 8, dimensions]):
        shape = struct.unpack(f">{dimensions}I", data[4:start])
        if len(data) == start + math.prod(shape):
            return np.frombuffer(data, np.uint8, offset=start).reshape(shape)
    raise ValueError(
        f"{path} is not a whole IDX array of bytes with {dimensions} axes; "
        "download the raw file, and not the web page that shows it"
    )
