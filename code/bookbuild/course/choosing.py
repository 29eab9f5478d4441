"""The setting ``course_chapters``, which leaves the other chapters out.

They leave the table of contents before Sphinx looks for pages, so they do not
run, and no edition knows of them. The rest then get their numbers back.
"""

from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx_external_toc.parsing import parse_toc_yaml

from bookbuild.slides.pairing import FOLDER, chapter_name
from bookbuild.support.errors import BookError


class Place(NamedTuple):
    """A page's numbers in the whole book. Between two parts it has none."""

    part: int | None
    chapter: int | None


@cache
def whole_book(root: Path) -> dict[str, Place]:
    """The pages that a course can choose from: all but the appendices."""
    places = {}
    parts, chapters = count(1), count(1)
    for part in parse_toc_yaml(root / "_toc.yml").root.subtrees:
        if part.numbered:
            number = next(parts)
            for docname in part.files():
                places[docname] = Place(number, next(chapters))
        elif not part.caption:
            places |= dict.fromkeys(part.files(), Place(None, None))
    return places


def left_out(env: BuildEnvironment) -> dict[str, Place]:
    """The pages that this edition lacks."""
    places = whole_book(Path(env.srcdir))
    return {name: places[name] for name in places.keys() - env.found_docs}


def cut_contents(app: Sphinx, config: Config) -> None:
    """Keep the chosen chapters, with their parts and their slides."""
    if not config.course_chapters:
        return
    offered = {
        place.chapter or docname.rpartition("/")[2]: docname
        for docname, place in whole_book(Path(app.srcdir)).items()
    }
    for choice in config.course_chapters:
        if type(choice) not in (int, str) or choice not in offered:
            raise BookError(
                f"_config.yml: course_chapters has {choice!r}; choose from "
                + ", ".join(map(str, offered))
            )
    unwanted = [
        offered[key] for key in offered.keys() - config.course_chapters
    ]
    contents = config.external_site_map
    for docname in unwanted:
        del contents[docname]
    for part in contents.root.subtrees:
        part.items = [item for item in part.items if item not in unwanted]
    contents.root.subtrees = [p for p in contents.root.subtrees if p.items]

    names = {docname.rpartition("/")[2] for docname in unwanted}
    decks = [
        f"{FOLDER}/{deck.stem}"
        for deck in Path(app.srcdir, FOLDER).glob("*.md")
        if chapter_name(deck.stem) in names
    ]
    config.exclude_patterns += sorted(f"{x}.md" for x in unwanted + decks)


def restore_numbers(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Sphinx has just numbered the chapters from 1, without gaps."""
    for docname, place in whole_book(Path(app.srcdir)).items():
        if place.chapter is None or docname not in env.found_docs:
            continue
        for table in [
            env.toc_secnumbers[docname],
            *env.toc_fignumbers.get(docname, {}).values(),
        ]:
            for key, numbers in table.items():
                table[key] = numbers and (place.chapter, *numbers[1:])
        links = env.tocs[docname].findall(nodes.reference)
        for node in env.titles[docname], *links:
            if node.get("secnumber"):
                node["secnumber"] = [place.chapter, *node["secnumber"][1:]]
    return []


def number_parts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """The sidebar counts its parts in CSS, which must skip the missing."""
    if left_out(app.env):
        places = whole_book(Path(app.srcdir))
        parts = {
            places[name].part for name in places.keys() & app.env.found_docs
        }
        rules = "".join(
            f".bd-links .caption:nth-of-type({n}){{counter-set:part {part}}}"
            for n, part in enumerate(sorted(filter(None, parts)), start=1)
        )
        style = f"<style>{rules}</style>\n"
        context["metatags"] = context.get("metatags", "") + style


def setup(app: Sphinx) -> None:
    """Cut once the contents are read, and renumber once they are numbered."""
    app.add_config_value("course_chapters", [], "env")
    app.connect("config-inited", cut_contents, priority=910)
    app.connect("env-get-updated", restore_numbers, priority=600)
    app.connect("html-page-context", number_parts)
