"""The table of marks, and each file's feedback."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from classifiers.marking.catalog import EXERCISES, Answer, Exercise
from classifiers.marking.outcomes import Outcome
from classifiers.marking.submissions import Submission, distinct
from classifiers.tables.messages import printable, shorten

NOT_MARKED = "not marked"
#: How the files that marking writes begin.
OWN_FILE = re.compile(r"\ufeff?(file,(ex-[\w-]+,)*total,notes\s|Feedback on )")
CONTROL = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass
class Results:
    """The outcomes of a class's answers to the chosen exercises."""

    submissions: Sequence[Submission]
    exercises: Sequence[Exercise]
    outcomes: dict[Answer, Outcome]

    def rows(self) -> Iterator[list[str]]:
        """The heading, and then a row for each file."""
        yield ["file", *(e.label for e in self.exercises), "total", "notes"]
        for submission in self.submissions:
            marks, notes = [], [submission.problem]
            for exercise, answer in self._answers(submission):
                if not answer:
                    marks.append("")
                    continue
                mark, _, _, note = self.outcomes[answer]
                marks.append(NOT_MARKED if mark is None else str(mark))
                if mark != 1 and (note or answer.remark):
                    note = f"{shorten(note, 200)} {answer.remark}".strip()
                    notes.append(f"{exercise.label}: {note}")
            name = re.sub(
                r"[\0-\x1f]", lambda c: printable(c[0]), submission.name
            )
            if not re.search(r"\.[^\W\d]", name):
                name = f"./{name}"  # A spreadsheet would make 0012 a number.
            total = "" if submission.problem else str(marks.count("1"))
            yield [name, *marks, total, " | ".join(filter(None, notes))]

    def feedback(self, submission: Submission) -> str:
        """What the student would see from each checker, as plain text."""
        parts = [f"Feedback on {submission.name}"]
        if submission.problem:
            return f"{parts[0]}\n\n{submission.problem}\n"
        # A student may hand in a file for each chapter.
        held = {e.chapter for e in EXERCISES if e.label in submission.answers}
        own = [p for p in self._answers(submission) if p[0].chapter in held]
        total = 0
        for exercise, answer in own:
            title = (
                f"Chapter {exercise.chapter}, {exercise.name} "
                f"({exercise.label})"
            )
            if not answer:
                parts.append(f"{title}\nNot attempted.")
                continue
            mark, message, traceback, _ = self.outcomes[answer]
            total += mark or 0
            lines = [title, message]
            if mark != 1:
                lines += [answer.remark, traceback.rstrip()]
            if mark != 1 and answer.code:
                code = textwrap.indent(answer.code.rstrip(), "    ")
                lines += ["The code that was checked:", code]
            parts.append("\n".join(filter(None, lines)))
        parts.insert(1, f"Total: {total} of {len(own)}")
        return CONTROL.sub("", "\n\n".join(parts)) + "\n"

    def _answers(
        self, submission: Submission
    ) -> Iterator[tuple[Exercise, Answer | None]]:
        for exercise in self.exercises:
            yield exercise, submission.answers.get(exercise.label)


def feedback_paths(names: Sequence[str], folder: Path) -> list[Path]:
    """For each name, a path of its own inside the folder, on any system."""

    def safe(part: str) -> str:
        part = re.sub(r'[\0-\x1f<>:"\\|?*\ud800-\udfff]|[. ]$', "_", part)
        part = re.sub(r"(?i)^(?=(con|prn|aux|nul|com\d|lpt\d)\b)", "_", part)
        return part.encode()[:200].decode(errors="ignore") or "_"

    def path(name: str) -> str:
        *folders, file = map(safe, name.split("/"))
        # A folder must not take the name of another file's feedback.
        folders = [re.sub(r"(?i)(?<=\.txt)$", "_", part) for part in folders]
        return "/".join([*folders, file])

    def key(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    return [folder / f"{p}.txt" for p in distinct(map(path, names), key)]


def is_own_file(path: Path) -> bool:
    """Whether marking wrote this file, as marks or as feedback."""
    if not path.is_file():
        return False
    with path.open(encoding="utf-8", errors="replace") as file:
        return bool(OWN_FILE.match(file.read(10_000)))
