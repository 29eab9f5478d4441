"""The command line's grammar, and what its reading options mean."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from classifiers.tables.messages import TableError
from classifiers.tables.options import Options

#: Options that say how one file is written. Each has a --predict- twin.
FILE_OPTIONS: dict[str, dict] = {
    "header": {
        "metavar": "LINE",
        "type": int,
        "help": "the line of column names; 0 if there is none",
    },
    "separator": {"metavar": "MARK", "help": "a character, or tab or space"},
    "decimal": {"choices": ["point", "comma"], "help": "the decimal mark"},
    "encoding": {"metavar": "NAME", "help": "such as cp1251 or shift_jis"},
    "sheet": {"metavar": "NAME", "help": "the sheet of a workbook"},
}
MANY: dict = {"action": "extend", "nargs": "+", "default": []}
READING = "Needed only when a message asks."


def make_parser() -> argparse.ArgumentParser:
    """The parser for every verb."""
    parser = argparse.ArgumentParser(
        prog="classifiers", description="The tools of Drawing the Line."
    )
    parser.set_defaults(
        install='in the book\'s folder, run: pip install ".[tables]"'
    )
    verbs = parser.add_subparsers(dest="command", required=True)
    about = "learn to predict one column of a table from the others"
    _describe_fit(
        verbs.add_parser(
            "fit",
            help=about,
            usage="classifiers fit FILE --target COLUMN [options]",
            description=f"{about.capitalize()}, and say how well that works "
            "on unseen rows. A COLUMN is a name, or a position from 1.",
            epilog="example: classifiers fit penguins.csv --target species",
        )
    )
    about = "label the rows of a table with a model from fit --save"
    _describe_predict(
        verbs.add_parser(
            "predict",
            help=about,
            usage="classifiers predict MODEL NEW --out CSV [options]",
            description=f"{about.capitalize()}.",
        )
    )
    about = "mark students' answers to the book's checked exercises"
    _describe_mark(
        verbs.add_parser(
            "mark",
            help=about,
            usage="classifiers mark FOLDER --out CSV [options]",
            description=f"{about.capitalize()}. This runs their code with "
            "your permissions. Its limits stop accidents, and not attacks.",
            epilog="example: classifiers mark week2 --out marks.csv",
        )
    )
    return parser


def _describe_fit(fit: argparse.ArgumentParser) -> None:
    add = fit.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV or xlsx file")
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--drop", metavar="COLUMN", help="leave these out", **MANY)
    add(
        "--keep", metavar="COLUMN", help="use these, however they look", **MANY
    )
    add("--report", type=Path, metavar="PAGE", help="write an HTML report")
    add("--save", type=Path, metavar="MODEL", help="write the trained model")
    add("--predict", type=Path, metavar="NEW", help="label this file's rows")
    add("--out", type=Path, metavar="CSV", help="write those labels here")
    add("--json", action="store_true", help="print one JSON object")
    add("--seed", type=int, default=0, help="for folds and weights (0)")
    add("--jobs", type=int, metavar="N", help="folds at once (one a core)")

    add = fit.add_argument_group(
        "folds", "Without these, the table is searched for related rows."
    ).add_argument
    add("--group", metavar="COLUMN", help="says who each row is about")
    add("--time", metavar="COLUMN", help="says when each row was recorded")
    add("--random-folds", action="store_true", help="the rows are unrelated")

    add = fit.add_argument_group(
        "reading",
        f"{READING} The first five describe FILE; for NEW, write "
        "--predict-header and so on.",
    ).add_argument
    for name, settings in FILE_OPTIONS.items():
        add(f"--{name}", **settings)
        add(f"--predict-{name}", **settings).help = argparse.SUPPRESS
    add("--missing", metavar="TEXT", help="also means no value", **MANY)
    add("--label", metavar="TEXT", help="is a class, not missing", **MANY)
    add("--keep-case", action="store_true", help="tell AA from Aa")
    add("--merge-case", action="store_true", help="take AA and Aa as one")


def _describe_predict(predict: argparse.ArgumentParser) -> None:
    add = predict.add_argument
    add("model", type=Path, metavar="MODEL", help="a file from fit --save")
    add("new", type=Path, metavar="NEW", help="the table to label")
    add("--out", type=Path, metavar="CSV", required=True, help="the result")
    add("--json", action="store_true", help="print one JSON object")

    add = predict.add_argument_group("reading", READING).add_argument
    for name, settings in FILE_OPTIONS.items():
        add(f"--{name}", **settings)
    add("--missing", metavar="TEXT", help="also means no value", **MANY)
    predict.set_defaults(keep_case=False, merge_case=False)  # The model says.


def _describe_mark(mark: argparse.ArgumentParser) -> None:
    add = mark.add_argument
    add(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="notebooks and downloaded answers; or a zip file, or one file",
    )
    add("--out", type=Path, metavar="CSV", required=True, help="the marks")
    add("--feedback", type=Path, metavar="DIR", help="write feedback here")
    add("--chapter", type=int, metavar="N", help="mark only these", **MANY)
    add(
        "--seconds",
        type=float,
        default=10.0,
        metavar="S",
        help="processor time for one answer (10)",
    )
    add("--jobs", type=int, metavar="N", help="answers at once (one a core)")
    mark.set_defaults(install="run: pip install psutil")


def reading_options(args: argparse.Namespace, prefix: str = "--") -> Options:
    """The options for the file whose own options start with `prefix`."""
    start = prefix.removeprefix("--").replace("-", "_")
    given = vars(args)
    return Options(
        encoding=given[f"{start}encoding"],
        separator=given[f"{start}separator"],
        sheet=given[f"{start}sheet"],
        header=given[f"{start}header"],
        decimal={"point": ".", "comma": ","}.get(given[f"{start}decimal"]),
        missing=tuple(args.missing),
        keep_case=args.keep_case,
        merge_case=args.merge_case,
        prefix=prefix,
    )


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put the file's name in front of any complaint about it."""
    try:
        yield
    except TableError as error:
        raise TableError(f"{path}: {error}") from error
