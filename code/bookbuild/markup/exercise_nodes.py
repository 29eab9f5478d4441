"""Exercises and questions as they stand in a page's tree, and on the site.

An ``Exercise`` holds an ``ExerciseTitle``, the task, a ``Hint`` and a
``Solution``. A ``Question`` holds an ``ExerciseTitle`` with no text, the
question and an ``Answer``.
"""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from bookbuild.markup.numbers import number


class Task(nodes.General, nodes.Element):
    """Numbered work for the reader. Its ``docname`` names its page."""

    kind: str

    def number(self, env: BuildEnvironment) -> str:
        """Such as "2.3", the same in every edition."""
        return number(env, self["docname"], self.kind, self)

    def heading(self, env: BuildEnvironment) -> str:
        """Such as "Exercise 2.3"."""
        return env.config.numfig_format[self.kind] % self.number(env)


class Exercise(Task):
    """An exercise. Its first id is its label."""

    kind = "exercise"


class Question(Task):
    """A check-yourself question."""

    kind = "question"


class ExerciseTitle(nodes.Part, nodes.TextElement):
    """The words that follow a task's number."""


class Folded(nodes.General, nodes.Element):
    """Text that readers should not see until they ask for it."""

    summary: str


class Hint(Folded):
    """A nudge toward the solution of an exercise."""

    summary = "Hint"


class Solution(Folded):
    """The worked solution of an exercise."""

    summary = "Solution"


class Answer(Folded):
    """The answer to a question."""

    summary = "Answer"


def title_text(node: nodes.Node) -> str:
    """What a ``ref`` to a task prints. Sphinx numbers only titled nodes."""
    assert isinstance(node, Task)
    return node[0].astext() or node.kind


def visit_task(self: HTML5Translator, node: Task) -> None:
    """Open a task and its heading, which the title closes."""
    self.body.append(self.starttag(node, "div", CLASS=node.kind))
    self.body.append(
        f'<h3 class="task-title"><a href="#{node["ids"][0]}">'
        f"{node.heading(self.builder.env)}</a> "
    )


def visit_folded(self: HTML5Translator, node: Folded) -> None:
    """Open a fold that works with no script."""
    classes = f"folded {node.summary.lower()}"
    self.body.append(self.starttag(node, "details", CLASS=classes))
    self.body.append(f"<summary>{node.summary}</summary>\n")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the nodes and their HTML."""
    for task in Exercise, Question:
        app.add_enumerable_node(
            task,
            task.kind,
            title_text,
            html=(visit_task, lambda self, _: self.body.append("</div>\n")),
        )
    app.add_node(
        ExerciseTitle,
        html=(lambda *_: None, lambda self, _: self.body.append("</h3>\n")),
    )
    app.add_node(
        Folded,
        html=(visit_folded, lambda self, _: self.body.append("</details>\n")),
    )
    return {"parallel_read_safe": True}
