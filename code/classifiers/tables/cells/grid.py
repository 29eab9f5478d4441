"""From a file to rows of text. Libraries do the decoding and the parsing."""

import csv
import gzip
import io
import re
import zlib
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import chardet

from classifiers.tables.cells import limits
from classifiers.tables.cells.sheets import read_sheet
from classifiers.tables.messages import TableError, quote, some
from classifiers.tables.options import Options

WORKBOOKS = {".xlsx", ".xlsm", ".xls"}
NOT_READ = ".bz2 .dta .json .ods .parquet .rds .sav .xlsb .xml .xz .zip"
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
SEPARATORS |= {"space": " "}

ERA = chardet.EncodingEra.MODERN_WEB
PRINTABLE = re.compile(rb"[\t\n\r -~]*")
WORD = re.compile(rb"[A-Za-z\x80-\xff][^,;\s]*")
ARFF = re.compile(r"\s*(%.*\n\s*)*@relation\s", re.I)
ATTRIBUTE = r"""(?im)^[ \t]*@attribute\s+('.*?'|".*?"|[^\s{]+)(.*)"""


@dataclass
class Grid:
    """The rows that hold something, under their line numbers."""

    rows: dict[int, list[str]]
    separator: str | None  # None for a sheet
    options: Options  # with what the file itself settles
    notes: list[str]
    header: int | None = None  # the line of names, if the format gives it


def read_grid(path: Path, options: Options, keys: set[str]) -> Grid:
    """The cells of a text file, or of the sheet with names like `keys`."""
    suffix = path.suffix.lower()
    if suffix in NOT_READ.split():
        raise TableError(f"cannot read {suffix}; save it as CSV or xlsx")
    try:
        with gzip.open(path) if suffix == ".gz" else path.open("rb") as file:
            data = file.read(limits.LIMITS["bytes"] + 1)  # It may be a pipe.
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise TableError(f"cannot unpack it ({error})") from error
    limits.check_size("bytes", len(data))
    if suffix in WORKBOOKS:
        name, rows = read_sheet(data, options, keys)
        return Grid(rows, None, options, [f"Read the sheet {quote(name)}."])

    text, encoding = _decode(data, options)
    notes = [f"Read as {encoding} text."]
    if not encoding.lower().startswith(("utf", "ascii")):
        options = replace(options, usual_encoding=encoding)
        word = quote("".join(re.findall(r"[^\0-\x7f]\w*", text)[:1]))
        notes[0] += f" If {word} looks wrong, add {options.prefix}encoding."
    if ARFF.match(text):
        return _read_arff(text, options, notes)
    separator = _separator(text, options)
    notes[0] += f" The cells are separated by {quote(separator)}."
    return Grid(_parse(text, separator), separator, options, notes)


def _decode(data: bytes, options: Options) -> tuple[str, str]:
    name = _detect_encoding(data)
    usual = None if name.lower().startswith("utf") else options.usual_encoding
    encoding = options.encoding or usual or name
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except (UnicodeError, LookupError) as error:
        raise TableError(
            f"this is not {encoding} text; save it as CSV or xlsx, or name "
            f"its encoding with {options.prefix}encoding"
        ) from error
    return text.removeprefix("\ufeff").replace("\0", ""), encoding


def _detect_encoding(data: bytes) -> str:
    if PRINTABLE.fullmatch(data):  # This saves loading chardet's models.
        return "ascii"
    # Numbers and repeats mislead chardet, so it sees each word once.
    words = dict.fromkeys(WORD.findall(data))
    sample = data if b"\0" in data else b" ".join(words)  # UTF-16 stays whole.
    found = chardet.detect(sample, encoding_era=ERA, max_bytes=len(sample) + 1)
    return found["encoding"] or "utf-8"


def _separator(text: str, options: Options) -> str:
    mark = (options.separator or "").replace("\\t", "\t")
    if not mark:
        mark = _detect_separator(text)
    if len(mark := SEPARATORS.get(mark, mark)) != 1 or mark in '"\r\n':
        raise TableError(
            f"say what separates the cells with {options.prefix}separator: "
            f"one character, or one of {some(SEPARATORS)}"
        )
    return mark


def _detect_separator(text: str) -> str:
    """The separator of the first lines, or "" if they do not show it."""
    sample = "".join(islice(io.StringIO(text[:50_000]), 200))
    marks = [mark for mark in ",;\t|" if mark in sample] or [" "]
    if marks == [","]:
        return ","
    import clevercsv  # slow to import

    dialect = clevercsv.Detector().detect(sample, delimiters=marks)
    return (dialect.delimiter or ",") if dialect else ""


def _parse(text: str, separator: str, **form: Any) -> dict[int, list[str]]:
    csv.field_size_limit(limits.LIMITS["bytes"])
    # Unless it is strict, an unclosed quote swallows the rows below it.
    form |= {"delimiter": separator, "skipinitialspace": True, "strict": True}
    reader = csv.reader(io.StringIO(text), **form)
    rows, line = {}, 1
    try:
        for row in reader:
            if any(cells := list(map(str.strip, row))):
                rows[line] = cells
                limits.check_shape(len(rows) - limits.SPARE, len(cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise TableError(
            f"line {line} has a quotation mark that is not closed at the "
            f"end of its cell ({error}); fix that line"
        ) from error
    return rows


def _read_arff(text: str, options: Options, notes: list[str]) -> Grid:
    """Weka's format declares its columns, and follows them with CSV."""
    head = re.split(r"(?im)^[ \t]*@data\b", text, maxsplit=1)[0]
    data = re.sub(r"(?m)^[ \t]*[%@].*|(?<=['\"])[ \t]+(?=,|$)", "", text)
    if re.search(r"(?im)^[ \t]*(\{|@end)", text):
        raise TableError("cannot read nested or sparse ARFF; save it as CSV")
    columns, line = re.findall(ATTRIBUTE, head), head.count("\n") + 1
    data = "\n" * line + "".join(data.expandtabs(1).split("\n", line)[line:])
    mark = max("'\"", key=re.sub(r"\\.", "", data).count)
    separator = "," if "," in data else " "
    rows = {line: [name.strip("'\"") for name, _ in columns]}
    rows |= _parse(data, separator, quotechar=mark, escapechar="\\")
    # Values that are declared apart, as hid and hId, are different.
    listed = (set(re.split(r"\s*[{,}]\s*", values)) for _, values in columns)
    if any(len(set(map(str.lower, v))) < len(v) for v in listed):
        options = replace(options, keep_case=not options.merge_case)
    return Grid(rows, separator, options, notes, line)
