"""An editor on the site for each exercise that needs only NumPy."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from bookbuild.browser.runtime import render, use_script
from bookbuild.browser.starters import needs_only_numpy, split_starter
from bookbuild.markup.exercise_nodes import Exercise
from bookbuild.support.errors import error_at


def find_starters(app: Sphinx, doctree: nodes.document) -> None:
    """Mark the starter cells that a browser can run."""
    for exercise in doctree.findall(Exercise):
        for cell in exercise.findall(nodes.container):
            if "tag_starter" not in cell["classes"]:
                continue
            source = next(cell.findall(nodes.literal_block)).astext()
            if needs_only_numpy(source):
                try:
                    cell["editor"] = split_starter(source)._asdict()
                except ValueError as error:
                    raise error_at(exercise, str(error)) from None
                use_script(app.env, "exercises")


def add_editors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Put the controls after each marked cell."""
    if app.builder.name != "html":
        return
    for exercise in doctree.findall(Exercise):
        for cell in list(exercise.findall(nodes.container)):
            if "editor" in cell:
                html = render(
                    app,
                    "exercises/answer.html",
                    label=exercise["ids"][0],
                    heading=exercise.heading(app.env),
                    starter=cell["editor"],
                )
                after = cell.parent.index(cell) + 1
                cell.parent.insert(after, nodes.raw("", html, format="html"))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Add the editors to the site."""
    app.setup_extension("bookbuild.browser.runtime")
    app.connect("doctree-read", find_starters)
    app.connect("doctree-resolved", add_editors)
    return {"parallel_read_safe": True}
