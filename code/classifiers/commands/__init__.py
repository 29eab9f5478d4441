"""The `classifiers` command. It parses before it imports anything heavy."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

from classifiers.commands.arguments import make_parser
from classifiers.tables.messages import TableError, printable


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    arguments = make_parser().parse_args(argv)
    try:
        verb = import_module(f"classifiers.commands.{arguments.command}")
        print(verb.run(arguments))
    except ModuleNotFoundError as error:
        problem = f"{error.name} is not installed; {arguments.install}"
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
