"""The ``progress`` directive: every checked exercise, and its state."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from bookbuild.browser.runtime import render, scripts, use_script
from bookbuild.labs.builder import lab_address, lab_names
from bookbuild.markup.exercise_nodes import Exercise, title_text
from bookbuild.markup.numbers import number
from bookbuild.running.rebuilding import INPUTS


class Progress(SphinxDirective):
    """Where the list and its buttons stand."""

    def run(self) -> list[nodes.Node]:
        """A placeholder that every other edition passes over."""
        use_script(self.env, "progress")
        return [nodes.raw("", "", format="html", progress=True)]


def progress_pages(env: BuildEnvironment) -> list[str]:
    """The pages that hold the directive."""
    return sorted(p for p in env.found_docs if "progress" in scripts(env, p))


def progress_address(app: Sphinx, docname: str) -> str:
    """From a page to the list; empty if the book has none."""
    pages = progress_pages(app.env)
    return app.builder.get_relative_uri(docname, pages[0]) if pages else ""


def note_exercises(app: Sphinx, doctree: nodes.document) -> None:
    """Remember each exercise, and the text that its editor starts from."""
    found = app.env.metadata[app.env.docname]["exercises"] = []
    for exercise in doctree.findall(Exercise):
        cells = list(exercise.findall(nodes.container))
        starters = [c["editor"]["code"] for c in cells if "editor" in c]
        found.append(
            {
                "label": exercise["ids"][0],
                "title": title_text(exercise),
                "checked": any("tag_starter" in c["classes"] for c in cells),
                "starter": starters[0] if starters else None,
            }
        )


def chapters(app: Sphinx, page: str) -> list[dict[str, Any]]:
    """What the page shows, in the book's order."""
    env, names = app.env, lab_names(app.env)
    return [
        {
            "number": ".".join(map(str, env.toc_secnumbers[docname][""])),
            "title": env.titles[docname].astext(),
            "address": app.builder.get_relative_uri(page, docname),
            "lab": lab_address(env, docname, page),
            "exercises": [
                each | {"number": _number(env, docname, each["label"])}
                for each in env.metadata[docname]["exercises"]
            ],
        }
        for docname in sorted(names, key=names.__getitem__)
    ]


def _number(env: BuildEnvironment, docname: str, label: str) -> str:
    return number(env, docname, Exercise.kind, Exercise(ids=[label]))


def page_inputs(app: Sphinx) -> dict[str, Any]:
    """Have the list written again when any chapter's exercises change."""
    if app.builder.name != "html":
        return {}
    return {page: chapters(app, page) for page in progress_pages(app.env)}


def fill(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Write the buttons and the list. A script fills in the states."""
    for place in doctree.findall(nodes.raw):
        if "progress" in place and app.builder.name == "html":
            listed = chapters(app, docname)
            starters = {
                each["label"]: each["starter"]
                for chapter in listed
                for each in chapter["exercises"]
                if each["starter"]
            }
            html = render(
                app,
                "exercises/progress.html",
                chapters=listed,
                starters=starters,
            )
            place.append(nodes.Text(html))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directive."""
    app.setup_extension("bookbuild.browser.runtime")
    app.setup_extension("bookbuild.running.rebuilding")
    app.add_directive("progress", Progress)
    app.connect("doctree-read", note_exercises, priority=700)
    app.connect(INPUTS, page_inputs)
    app.connect("doctree-resolved", fill)
    return {"parallel_read_safe": True}
