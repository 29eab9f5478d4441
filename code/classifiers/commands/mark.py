"""`classifiers mark`: a table of marks from a folder of students' files."""

import os
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import psutil

from classifiers.commands import outputs
from classifiers.files import write_all
from classifiers.marking.catalog import EXERCISES, Answer
from classifiers.marking.processes import check_all
from classifiers.marking.results import Results, feedback_paths, is_own_file
from classifiers.marking.submissions import list_files, read_submissions
from classifiers.tables.messages import TableError, count, printable

MOST_NAMED = 20  # in the summary; the table has them all


def run(args: Namespace) -> str:
    """Do what the command line asks, and return the text to print."""
    _check_arguments(args)
    files = {
        name: path
        for name, path in list_files(args.folder).items()
        if not _is_earlier_result(path, args)
    }
    if not files:
        raise TableError(f"{args.folder} holds no files to mark")
    outputs.check_outputs([args.out], [*filter(Path.is_file, files.values())])
    submissions = read_submissions(files)
    pages = []
    if args.feedback:
        pages = feedback_paths([s.name for s in submissions], args.feedback)
        _check_feedback(args.feedback, pages)

    held = {label for each in submissions for label in each.answers}
    chapters = args.chapter or {
        e.chapter for e in EXERCISES if e.label in held
    }
    exercises = [e for e in EXERCISES if e.chapter in chapters]
    answers = [
        answer
        for submission in submissions
        for exercise in exercises
        if (answer := submission.answers.get(exercise.label))
    ]
    jobs = args.jobs or cores()
    outcomes = check_all(answers, args.seconds, jobs, _progress())
    results = Results(submissions, exercises, outcomes)

    contents = {args.out: outputs.csv_text(results.rows())}
    for page, submission in zip(pages, submissions, strict=False):
        page.parent.mkdir(parents=True, exist_ok=True)
        contents[page] = results.feedback(submission)
    write_all(contents)
    written = outputs.wrote(filter(None, [args.out, args.feedback]))
    return "\n".join([*map(printable, _summary(results, answers)), written])


def _check_arguments(args: Namespace) -> None:
    if args.out.suffix.lower() != ".csv":
        raise TableError(f"--out writes CSV: end {args.out} in .csv")
    chapters = {exercise.chapter for exercise in EXERCISES}
    if unknown := set(args.chapter) - chapters:
        raise TableError(
            f"--chapter must be from 1 to {max(chapters)}, not {min(unknown)}"
        )
    if not 0 < args.seconds <= 3600:
        raise TableError("--seconds must be above 0, and at most 3600")
    if args.jobs is not None and args.jobs < 1:
        raise TableError(f"--jobs must be at least 1, not {args.jobs}")


def _is_earlier_result(path: Path, args: Namespace) -> bool:
    place = Path(os.path.realpath(path))  # `resolve` fails on a loop of links.
    is_output = place == args.out.resolve() or (
        args.feedback and place.is_relative_to(args.feedback.resolve())
    )
    return bool(is_output) and is_own_file(path)


def _check_feedback(folder: Path, pages: list[Path]) -> None:
    """Refuse now what would otherwise fail after all the marking."""
    for page in pages:
        if page.exists() and not is_own_file(page):
            raise TableError(
                f"feedback would overwrite {page}; choose another folder"
            )
        nearest = next(p for p in page.resolve().parents if p.exists())
        if not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise TableError(
                f"cannot write feedback in {folder}: {nearest} is not a "
                "folder that can be written; choose another folder"
            )


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "darwin":
        return os.cpu_count() or 1
    return len(psutil.Process().cpu_affinity())


def _progress() -> Callable[[int, int], None]:
    """A count that a terminal rewrites, and a log gets every ten seconds."""
    is_terminal = sys.stderr.isatty()
    due = 0.0

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if is_terminal else 10)
            line = f"Checked {done:,} of {total:,}"
            print(line, end="\r" if is_terminal else "\n", file=sys.stderr)

    return show


def _summary(results: Results, answers: list[Answer]) -> list[str]:
    outcomes = [results.outcomes[answer] for answer in answers]
    marks = Counter(outcome.mark for outcome in outcomes)
    lines = [
        f"{count(len(results.submissions), 'file')} with "
        f"{count(len(answers), 'answer')}: {marks[1]:,} right, "
        f"{marks[0]:,} wrong, {marks[None]:,} not marked."
    ]
    reasons = Counter(o.note for o in outcomes if o.mark is None)
    for reason, number in reasons.most_common(MOST_NAMED):
        lines.append(f"Not marked, {count(number, 'answer')}: {reason}")
    unread = [each for each in results.submissions if each.problem]
    lines += [f"{s.name}: {s.problem}" for s in unread[:MOST_NAMED]]
    if len(unread) > MOST_NAMED:
        lines.append(f"The table names {len(unread) - MOST_NAMED:,} more.")
    return lines
