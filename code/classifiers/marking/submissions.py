"""Reading the files that a class handed in."""

import io
import json
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any

from classifiers.marking.catalog import EXERCISES, Answer
from classifiers.marking.notebooks import find_answers, is_untouched

FORMAT, VERSION = "drawing-the-line answers", 1
LARGEST_FILE = 200_000_000  # bytes, once unpacked
DEEPEST_ZIP = 3
#: What Jupyter, Git and the operating systems leave beside people's files.
CLUTTER = re.compile(
    r"(^|/)(__MACOSX|\.ipynb_checkpoints|__pycache__|\.git|\.DS_Store"
    r"|Thumbs\.db|desktop\.ini|\._[^/]*)(/|$)"
)
#: The start of a JSON object, after any byte order mark.
OBJECT = re.compile(rb"[\xef\xbb\xbf\xff\xfe\0\s]*\{")
STRAY = "It is neither a notebook nor a file of downloaded answers."


@dataclass
class Submission:
    """One file, and by label its answers. None is an untouched exercise."""

    name: str
    answers: dict[str, Answer | None] = field(default_factory=dict)
    problem: str = ""  # why the file as a whole cannot be marked


class Unusable(Exception):
    """A file cannot be marked. The message says why."""


def list_files(folder: Path) -> dict[str, Path]:
    """By name, every file in the folder and below, apart from clutter.

    A folder that cannot be entered is listed too, so that it gets a row.
    """
    if folder.is_file():
        return {folder.name: folder}
    os.scandir(folder).close()  # This one must be readable.
    paths: list[Path] = []
    walk = os.walk(folder, onerror=lambda e: paths.append(Path(e.filename)))
    for parent, folders, files in walk:
        links = [name for name in folders if Path(parent, name).is_symlink()]
        paths += [Path(parent, name) for name in files + links]
    named = {path.relative_to(folder).as_posix(): path for path in paths}
    return {
        name: named[name]
        for name in sorted(named, key=lambda name: (name.casefold(), name))
        if not CLUTTER.search(name)
    }


def read_submissions(files: dict[str, Path]) -> list[Submission]:
    """One submission for each file, and for each file inside a zip file."""
    submissions = [
        submission
        for name, path in files.items()
        for submission in _read(name, partial(_open, path), DEEPEST_ZIP)
    ]
    names = distinct(submission.name for submission in submissions)
    for submission, name in zip(submissions, names, strict=True):
        submission.name = name
    return submissions


def distinct(names: Iterable[str], key: Callable = str) -> Iterator[str]:
    """The names, with a number after each whose `key` has come before."""
    taken = set()
    for name in names:
        new, number = name, 1
        while key(new) in taken:
            number += 1
            new = f"{name} ({number})"
        taken.add(key(new))
        yield new


def _open(path: Path) -> IO[bytes]:
    if not path.is_file():  # Opening a named pipe would wait forever.
        raise Unusable("It is not a plain file, nor a folder that was read.")
    return path.open("rb")


def _read(
    name: str, opener: Callable[[], IO[bytes]], depth: int
) -> list[Submission]:
    try:
        with opener() as file:
            if name.lower().endswith(".zip"):
                is_packed = depth < DEEPEST_ZIP  # and so slow to seek in
                archive = io.BytesIO(_content(file)) if is_packed else file
                return _read_zip(name, archive, depth)
            start = file.read(256)
            if not start:
                raise Unusable("It is empty.")
            if not (OBJECT.match(start) or name.lower().endswith(".ipynb")):
                raise Unusable(STRAY)
            document = json.loads(start + _content(file))
        return [Submission(name, _answers(document))]
    except Unusable as error:
        problem = str(error)
    except Exception as error:  # Damage takes many forms, and costs one file.
        reason = getattr(error, "strerror", None) or error
        problem = f"It cannot be read, and may be damaged: {reason}."
    return [Submission(name, problem=problem)]


def _content(file: IO[bytes]) -> bytes:
    content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Unusable(f"It is larger than {LARGEST_FILE // 10**6} MB.")
    return content


def _read_zip(name: str, file: IO[bytes], depth: int) -> list[Submission]:
    if not depth:
        raise Unusable(f"It lies inside {DEEPEST_ZIP} other zip files.")
    found = []
    with zipfile.ZipFile(file) as archive:
        for member in sorted(archive.infolist(), key=_member_name):
            inner = _member_name(member)
            if not inner.endswith("/") and not CLUTTER.search(inner):
                opener = partial(archive.open, member)
                found += _read(f"{name}/{inner}", opener, depth - 1)
    if not found:
        raise Unusable("It is an empty zip file.")
    return found


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 and does not say so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _answers(document: Any) -> dict[str, Answer | None]:
    match document:
        case {"cells": list(cells)}:
            answers = find_answers(_cells(cells))
        case {"format": kind, "version": version} if (
            kind == FORMAT and version != VERSION
        ):
            raise Unusable("Its format needs a newer version of the package.")
        case {"format": kind, "answers": dict(entries)} if kind == FORMAT:
            answers = dict(_saved_answers(entries))
        case _:
            raise Unusable(STRAY)
    if not answers:
        raise Unusable("It holds none of the book's checked exercises.")
    return answers


def _cells(cells: list) -> Iterator[tuple[str, str]]:
    for cell in cells:
        match cell:
            case {"cell_type": str(kind), "source": str() | list() as lines}:
                yield kind, "".join(map(str, lines))


def _saved_answers(entries: dict) -> Iterator[tuple[str, Answer | None]]:
    for exercise in EXERCISES:
        match entries.get(exercise.label):
            case None:
                continue
            case {"code": str(code)} if is_untouched(code, exercise):
                yield exercise.label, None
            case {"code": str(code)}:
                yield exercise.label, Answer(exercise, code)
            case _:
                remark = "Its entry in the file is damaged."
                yield exercise.label, Answer(exercise, "", remark)
