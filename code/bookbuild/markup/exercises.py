"""The directives for exercises and questions.

Code cells run only at the top level of a page, so an exercise is written
between markers, and gathered into one node after the page has been read.
"""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec

from bookbuild.markup.exercise_nodes import (
    Answer,
    Exercise,
    ExerciseTitle,
    Hint,
    Question,
    Solution,
)
from bookbuild.support.errors import error_at


class Marker(nodes.Element):
    """A ``solution-start`` or an ``exercise-end``, until it is gathered."""


class MarkerDirective(SphinxDirective):
    """``solution-start`` and ``exercise-end``."""

    def run(self) -> list[nodes.Node]:
        """A marker that records which of the two it is."""
        marker = Marker(directive=self.name)
        self.set_source_info(marker)
        return [marker]


class ExerciseStart(SphinxDirective):
    """``exercise-start``, with a title and a ``label``."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {
        "label": directives.unchanged_required
    }

    def run(self) -> list[nodes.Node]:
        """An exercise that holds only its title so far."""
        title, messages = self.parse_inline(self.arguments[0])
        exercise = Exercise(
            "", ExerciseTitle("", "", *title), docname=self.env.docname
        )
        self.set_source_info(exercise)
        if "label" not in self.options:
            raise error_at(exercise, "this exercise has no :label:")
        exercise["names"].append(self.options["label"])
        self.state.document.note_explicit_target(exercise)
        return [exercise, *messages]


class QuestionDirective(SphinxDirective):
    """``question``, whose body ends with an ``answer``."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """A numbered question."""
        question = Question(
            "",
            ExerciseTitle(),
            *self.parse_content_to_nodes(),
            ids=[f"question-{self.env.new_serialno('question') + 1}"],
            docname=self.env.docname,
        )
        self.set_source_info(question)
        if not isinstance(question[-1], Answer):
            raise error_at(question, "this question must end with an answer")
        return [question]


class AnswerDirective(SphinxDirective):
    """``answer``."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """A folded answer."""
        self.assert_has_content()
        answer = Answer("", *self.parse_content_to_nodes())
        self.set_source_info(answer)
        return [answer]


def take_until(exercise: Exercise, directive: str) -> list[nodes.Node]:
    """Cut out what lies between an exercise and its next marker."""
    siblings = exercise.parent.children
    start = siblings.index(exercise) + 1
    for end, node in enumerate(siblings[start:], start):
        if isinstance(node, Marker) and node["directive"] == directive:
            taken = siblings[start:end]
            del siblings[start : end + 1]
            return taken
        if isinstance(node, Marker | Exercise):
            break
    raise error_at(exercise, f"{exercise['ids'][0]} has no {directive}")


def gather(exercise: Exercise, show_solution: bool) -> None:
    """Move an exercise's task, hint and solution into it."""
    label = exercise["ids"][0]
    for node in take_until(exercise, "solution-start"):
        is_hint = isinstance(node, nodes.hint)
        exercise.append(Hint("", *node.children) if is_hint else node)
    solution = Solution("", *take_until(exercise, "exercise-end"))
    if sum(isinstance(node, Hint) for node in exercise.children) != 1:
        raise error_at(exercise, f"{label} needs one hint")
    if not solution.children:
        raise error_at(exercise, f"the solution of {label} is empty")
    # The PDF moves solutions to the back, which would change the numbers.
    for part in solution.findall(nodes.Element):
        if isinstance(part, nodes.figure) or part.get("number"):
            raise error_at(
                exercise,
                f"the solution of {label} numbers a figure or an equation",
            )
    # A lab is the same whether or not the solutions are shown.
    exercise["solution_cells"] = [
        node["cell_index"]
        for node in solution.findall(nodes.container)
        if node.get("nb_element") == "cell_code"
    ]
    if show_solution:
        exercise.append(solution)


class GatherExercises(SphinxTransform):
    """Turn the markers of a page into whole exercises."""

    # Before Sphinx collects images, labels and words for the search, so
    # that a solution which is left out leaves no trace.
    default_priority = 205

    def apply(self, **kwargs: object) -> None:
        """Gather each exercise, and refuse any part that is left over."""
        for exercise in list(self.document.findall(Exercise)):
            gather(exercise, self.config.show_solutions)
        for marker in self.document.findall(Marker):
            raise error_at(marker, f"{marker['directive']} has no exercise")
        for answer in self.document.findall(Answer):
            if not isinstance(answer.parent, Question):
                raise error_at(answer, "this answer has no question")


def configure(app: Sphinx, config: Config) -> None:
    """Name the numbers, and keep the sources, with solutions, off the site."""
    config.numfig_format = {
        "figure": "Figure %s",
        "exercise": "Exercise %s",
        "question": "Question %s",
    }
    config.html_copy_source = False


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directives and the ``show_solutions`` setting."""
    app.setup_extension("bookbuild.markup.exercise_nodes")
    app.add_config_value("show_solutions", True, "env", bool)
    app.add_directive("exercise-start", ExerciseStart)
    app.add_directive("solution-start", MarkerDirective)
    app.add_directive("exercise-end", MarkerDirective)
    app.add_directive("question", QuestionDirective)
    app.add_directive("answer", AnswerDirective)
    app.add_transform(GatherExercises)
    app.connect("config-inited", configure)
    return {"parallel_read_safe": True}
