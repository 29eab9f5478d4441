"""The `classifiers` command. It parses before it imports anything heavy."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from classifiers.tables.messages import TableError, printable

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


def make_parser() -> argparse.ArgumentParser:
    """The command line's grammar."""
    parser = argparse.ArgumentParser(
        prog="classifiers", description="The tools of Drawing the Line."
    )
    about = "learn to predict one column of a table from the others"
    fit = parser.add_subparsers(dest="command", required=True).add_parser(
        "fit",
        help=about,
        usage="classifiers fit FILE --target COLUMN [options]",
        description=f"{about.capitalize()}, and say how well that works on "
        "unseen rows. A COLUMN is a name, or a position from 1.",
        epilog="example: classifiers fit penguins.csv --target species",
    )
    many: dict = {"action": "extend", "nargs": "+", "default": []}
    add = fit.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV, TSV or xlsx file")
    add("--target", metavar="COLUMN", help="the column to predict")
    add("--drop", metavar="COLUMN", help="leave these out", **many)
    add(
        "--keep", metavar="COLUMN", help="use these, however they look", **many
    )
    add("--report", type=Path, metavar="PAGE", help="write an HTML report")
    add("--predict", type=Path, metavar="NEW", help="label this file's rows")
    add("--out", type=Path, metavar="CSV", help="write those labels here")
    add("--json", action="store_true", help="print one JSON object")
    add("--seed", type=int, default=0, help="for folds and weights (0)")

    add = fit.add_argument_group(
        "reading",
        "Needed only when a message asks. The first five describe FILE; "
        "for NEW, write --predict-header and so on.",
    ).add_argument
    for name, settings in FILE_OPTIONS.items():
        add(f"--{name}", **settings)
        add(f"--predict-{name}", **settings).help = argparse.SUPPRESS
    add("--missing", metavar="TEXT", help="also means no value", **many)
    add("--label", metavar="TEXT", help="is a class, not missing", **many)
    add("--keep-case", action="store_true", help="tell AA from Aa")
    add("--merge-case", action="store_true", help="take AA and Aa as one")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = make_parser().parse_args(argv)
    try:
        from classifiers.commands.fit import fit

        print(fit(arguments))
    except ModuleNotFoundError as error:
        problem = (
            f"{error.name} is not installed; in the book's folder, run: "
            'pip install ".[tables]"'
        )
    except OSError as error:
        problem = f"{error.filename or 'output'}: {error.strerror}"
    except TableError as error:
        problem = str(error)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    print(f"classifiers: {printable(problem)}", file=sys.stderr)
    return 1
