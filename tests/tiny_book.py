"""A two-chapter book, built by the real command with the real settings."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from bookbuild.support.npm import node_modules

ROOT = Path(__file__).parents[1]
COMMAND = [Path(sysconfig.get_path("scripts"), "jupyter-book"), "build", "."]
NOTEBOOKS = ["--builder", "custom", "--custom-builder", "notebooks"]
PDF = ["--builder", "pdflatex"]

TOC = """\
format: jb-book
root: book/index
parts:
  - caption: First
    numbered: true
    chapters: [file: book/one]
  - caption: Second
    numbered: true
    chapters: [file: book/two]
  - caption: Appendices
    chapters: [file: book/appendix/bibliography]
"""
TOP = "---\nfile_format: mystnb\nkernelspec:\n  name: python3\n---\n\n"
FIGURE = """\
---
mystnb:
  figure:
    name: fig-one
    caption: Some points.
  image:
    alt: A zigzag.
---
import matplotlib.pyplot as plt
import numpy as np

matrix = np.random.default_rng(0).normal(size=(300, 300))
print(repr((matrix @ matrix).sum()), {"a", "b", "c"})
plt.plot(matrix[0, :5], "o-");"""


def cell(code, tag=None):
    tags = f":tags: [{tag}]\n" if tag else ""
    return f"\n```{{code-cell}} ipython3\n{tags}{code}\n```\n\n"


PAGES = {
    "_toc.yml": TOC,
    "code/classifiers/answers.py": "def answer():\n    return 1234\n",
    "book/index.md": "# A tiny book\n\nIt has two chapters.\n",
    "book/appendix/bibliography.md": "# Sources\n\n```{bibliography}\n```\n",
    "book/one.md": TOP
    + "(ch-one)=\n# One\n\n"
    + "```{literalinclude} ../code/classifiers/answers.py\n"
    + ":pyobject: answer\n```\n"
    + cell("from classifiers.answers import answer\nprint('got', answer())")
    + cell(
        "from bookbuild.results import keep\nkeep(twice=2 * answer())",
        "remove-cell",
    )
    + "Twice that is {glue:text}`twice:d` {cite:p}`rosenblatt1958`.\n",
    "book/two.md": TOP
    + "# Two\n\nThis follows {numref}`Chapter %s <ch-one>`.\n"
    + cell("print('second')"),
}


class Book:
    def __init__(self, root):
        self.root = root
        ignore = shutil.ignore_patterns("__pycache__", "*.egg-info")
        shutil.copytree(ROOT / "code", root / "code", ignore=ignore)
        (root / "book").mkdir()
        for path in [*ROOT.iterdir(), ROOT / "book/references.bib"]:
            if path.is_file():
                shutil.copy(path, root / path.relative_to(ROOT))
        (root / "node_modules").symlink_to(node_modules())
        for name, text in PAGES.items():
            self.write(name, text)
        # Whatever addresses the real book has been given, this has none.
        config = re.sub(r"(url:) .*", r'\1 ""', self.read("_config.yml"))
        self.write("_config.yml", config)

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def replace(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def set(self, key, text):
        """Give a setting in _config.yml another value."""
        line = f'{key}: "{text}"'
        config = re.sub(rf"(?<=\s){key}: .*", line, self.read("_config.yml"))
        assert line in config
        self.write("_config.yml", config)

    def start(self, *arguments, command=COMMAND, **variables):
        variables |= {"PYTHONPATH": str(self.root / "code"), "NO_COLOR": "1"}
        return subprocess.Popen(
            [*command, *arguments],
            cwd=self.root,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def build(self, *arguments, **variables):
        """Build successfully, and name the pages that were run."""
        process = self.start(*arguments, **variables)
        log = process.communicate()[0]
        assert process.returncode == 0, log[-4000:]
        return set(re.findall(r"\] ran book/(\S+)", log))

    def fail(self, *arguments, **variables):
        """Fail to build, and return the log."""
        process = self.start(*arguments, **variables)
        log = process.communicate()[0]
        assert process.returncode != 0, log[-4000:]
        assert "site-packages/jupyter_book" not in log  # no traceback
        return log

    def site(self, name):
        return self.read(f"_build/html/{name}")

    def text(self, page):
        """A web page without its tags."""
        return re.sub(r"<[^>]*>", "", self.site(f"book/{page}.html"))
