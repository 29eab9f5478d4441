"""Reading a folder of pictures with Pillow (chapter 19)."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from classifiers.arrays import Array, Integers
from classifiers.input_checks import check_count

#: The endings of picture files. Pillow reads HEIC and HEIF only with a plugin.
#: They are listed so that a phone's photographs are never skipped in silence.
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".gif", ".bmp", ".webp", ".avif"}
    | {".tif", ".tiff", ".pbm", ".pgm", ".ppm", ".heic", ".heif"}
)


def as_pixels(picture: Image.Image, size: int) -> Array:
    """Red, green and blue from 0 to 1, with shape (3, size, size)."""
    picture = ImageOps.exif_transpose(picture)  # Turn it upright.
    picture = with_8_bits(picture).convert("RGBA")  # A is the opacity.
    white = Image.new("RGBA", picture.size, "white")
    picture = Image.alpha_composite(white, picture).convert("RGB")
    picture = ImageOps.fit(picture, (size, size))  # the central square
    return np.asarray(picture, np.float32).transpose(2, 0, 1) / 255


def read_folder(
    folder: str | Path, size: int = 32
) -> tuple[Array, Integers, list[str]]:
    """Images (B, 3, size, size), labels (B,), and the classes' names.

    Each subfolder is a class, and the classes are numbered in sorted order.
    """
    files = picture_files(folder)  # from each class's name to its files
    X = [read_picture(path, size) for name in files for path in files[name]]
    counts = [len(paths) for paths in files.values()]
    return np.array(X), np.repeat(np.arange(len(files)), counts), list(files)


def read_picture(path: str | Path, size: int = 32) -> Array:
    """One file's pixels (3, size, size), or a ValueError that names it."""
    check_count("size", size)
    try:
        with Image.open(path) as picture:
            # A large JPEG is decoded much faster at a fraction of its size.
            picture.draft(None, (4 * size, 4 * size))
            return as_pixels(picture, size)
    except FileNotFoundError as error:
        raise ValueError(f"there is no file {path}") from error
    except (
        OSError,
        SyntaxError,  # Pillow's word for some kinds of damage
        ValueError,
        Image.DecompressionBombError,
    ) as error:
        raise ValueError(
            f"cannot read the picture {path} ({error}); "
            "remove it, or save it again as a JPEG or PNG"
        ) from error


def picture_files(folder: str | Path) -> dict[str, list[Path]]:
    """Each class's picture files, in the order of `read_folder`'s rows.

    A class includes the folders inside it. Hidden files and folders, files
    that are not pictures, and files outside every class are skipped.
    """
    folder = Path(folder).expanduser()
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}")
    files = {}
    for name in sorted(path.name for path in folder.iterdir()):
        if (folder / name).is_dir() and not _is_hidden(Path(name)):
            files[name] = _pictures_in(folder / name)
    if len(files) < 2:
        raise ValueError(
            f"{folder} needs a subfolder for each of at least two classes, "
            f"but its subfolders are {list(files)}"
        )
    return files


def with_8_bits(picture: Image.Image) -> Image.Image:
    """Scale 16-bit gray levels, which Pillow's `convert` would clip."""
    if not picture.mode.startswith(("I", "F")):
        return picture
    levels = np.asarray(picture)
    if picture.mode == "F" or levels.min() < 0 or levels.max() >= 2**16:
        raise ValueError("its 32-bit pixels have no standard black and white")
    gray = Image.fromarray((levels >> 8).astype(np.uint8))
    if "transparency" in picture.info:
        gray.putalpha(Image.fromarray(levels != picture.info["transparency"]))
    return gray


def _pictures_in(folder: Path) -> list[Path]:
    paths = [
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not path.is_dir()
        and not _is_hidden(path.relative_to(folder))
    ]
    if not paths:
        raise ValueError(
            f"the class {folder.name!r} is empty: {folder} holds no pictures; "
            "add JPEG or PNG files to it, or remove it"
        )
    return sorted(paths, key=Path.as_posix)  # the same order on every system


def _is_hidden(path: Path) -> bool:
    return any(part[0] == "." or part == "__MACOSX" for part in path.parts)
