"""For each exercise on the site, an editor or else a link to its notebook."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.browser.progress import progress_address
from bookbuild.browser.runtime import render, use_script
from bookbuild.browser.starters import Starter, needs_only_numpy, split_starter
from bookbuild.markup.exercise_nodes import Exercise, Hint
from bookbuild.notebooks.builder import notebook_address
from bookbuild.support.errors import error_at


def starter_of(cell: nodes.container) -> Starter | None:
    """What a cell's editor starts from, if the cell is to have one."""
    if not {"tag_starter", "tag_editable"} & set(cell["classes"]):
        return None
    source = next(cell.findall(nodes.literal_block)).astext()
    if "tag_starter" in cell["classes"]:
        return split_starter(source) if needs_only_numpy(source) else None
    if not needs_only_numpy(source):
        raise ValueError("an editable cell may need only NumPy")
    return Starter(source + "\n", checker="", name="")


def find_starters(app: Sphinx, doctree: nodes.document) -> None:
    """Mark the cells that a browser can run."""
    for exercise in doctree.findall(Exercise):
        for cell in exercise.findall(nodes.container):
            try:
                starter = starter_of(cell)
            except ValueError as error:
                raise error_at(exercise, str(error)) from None
            if starter:
                # An answer is saved under its exercise's label.
                if editor_cell(exercise) is not None:
                    raise error_at(exercise, "an exercise has one editor")
                cell["editor"] = starter._asdict()
                use_script(app.env, "exercises")


def editor_cell(exercise: Exercise) -> nodes.container | None:
    """The cell that `find_starters` has marked."""
    cells = exercise.findall(nodes.container)
    return next((cell for cell in cells if "editor" in cell), None)


def add_editors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put the controls after each marked cell, or a link before the hint."""
    if app.builder.name != "html":
        return
    notebook = notebook_address(app.env, docname)
    for exercise in doctree.findall(Exercise):
        if (cell := editor_cell(exercise)) is not None:
            place = exercise.index(cell) + 1
            html = render(
                app,
                "exercises/answer.html",
                label=exercise["ids"][0],
                heading=exercise.heading(app.env),
                starter=cell["editor"],
                notebook=notebook,
                progress=progress_address(app, docname),
            )
        elif notebook:
            place = exercise.index(exercise.next_node(Hint))
            html = (
                '<p class="in-notebook">To run code for this exercise, use '
                f'<a href="{notebook}" download>the chapter’s notebook</a>.'
                "</p>"
            )
        else:
            continue
        exercise.insert(place, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the editors to the site."""
    app.setup_extension("bookbuild.browser.runtime")
    app.connect("doctree-read", find_starters)
    app.connect("doctree-resolved", add_editors)
    return {"parallel_read_safe": True}
