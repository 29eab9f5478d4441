"""The package's list of checked exercises, as the chapters give it.

To write it anew: python tests/marking_catalog.py
"""

import ast
import json

import yaml

from bookbuild.browser.starters import split_starter
from chapter_exercises import BOOK, coding_exercises
from classifiers.marking.statements import outline


def catalog():
    toc = yaml.safe_load((BOOK.parent / "_toc.yml").read_text("utf-8"))
    pages = [
        chapter["file"].removeprefix("book/")
        for part in toc["parts"]
        if part.get("numbered")
        for chapter in part["chapters"]
    ]
    rows = []
    for exercise in coding_exercises():
        code, checker, name = split_starter(exercise.starter)
        parameters, body = outline(ast.parse(code).body[-1])
        rows.append(
            {
                "label": exercise.label,
                "chapter": pages.index(exercise.page) + 1,
                "checker": checker,
                "name": name,
                "parameters": parameters,
                "body": body,
            }
        )
    return sorted(rows, key=lambda row: row["chapter"])


if __name__ == "__main__":
    path = BOOK.parent / "code" / "classifiers" / "marking" / "catalog.json"
    path.write_text(json.dumps(catalog(), indent=2) + "\n", "utf-8")
