"""Citations as "Rosenblatt (1958)", and a bibliography sorted by author."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import Any

from pybtex import plugin
from pybtex.backends import plaintext
from pybtex.database import Entry, Person
from pybtex.richtext import Text
from pybtex.style import template
from pybtex.style.formatting import plain
from pybtex.style.names import lastfirst
from pybtex.style.sorting import author_year_title
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import (
    AuthorYearReferenceStyle,
)


def parentheses() -> BracketStyle:
    """Round brackets, with semicolons between works."""
    return BracketStyle(
        left="(", right=")", sep="; ", sep2="; ", last_sep="; "
    )


@dataclass
class RoundStyle(AuthorYearReferenceStyle):
    """Square brackets would look like the book's vectors and code."""

    bracket_textual: BracketStyle = field(
        default_factory=lambda: BracketStyle(left="(", right=")")
    )
    bracket_parenthetical: BracketStyle = field(default_factory=parentheses)


@template.node
def authors(children: object, context: dict[str, Any]) -> Text:
    """As in "Minsky, Marvin, and Seymour Papert"."""
    if "author" not in context["entry"].persons:
        raise template.FieldIsMissing("author", context["entry"])
    first, *others = context["entry"].persons["author"]
    names = [
        lastfirst.NameStyle().format(first),
        *map(context["style"].format_name, others),
    ]
    joined = template.join(sep=", ", sep2=", and ", last_sep=", and ")
    return joined[names].format_data(context)


def cited_as(entry: Entry) -> tuple[str, ...]:
    """What a citation shows of a work: family names, and the year."""
    people = entry.persons.get("author") or entry.persons.get("editor", [])
    names = [" ".join(p.prelast_names + p.last_names) for p in people]
    if len(names) > 2:
        names[1:] = ["et al."]
    return *(names or [entry.key]), entry.fields.get("year", "")


class ByFamilyName(author_year_title.SortingStyle):
    """Sorts an accented letter with the plain one, not by its TeX."""

    def sort(self, entries: Iterable[Entry]) -> list[Entry]:
        """Works that would be cited alike become 2016a, 2016b and so on."""
        # Copies, since Sphinx keeps the entries for its next build.
        works: list[Entry] = deepcopy(super().sort(entries))
        alike = defaultdict(list)
        for work in works:
            if "year" in work.fields:
                alike[cited_as(work)].append(work)
        for group in alike.values():
            if len(group) > 1:
                for work, letter in zip(group, ascii_lowercase, strict=False):
                    work.fields["year"] += letter
        return works

    def person_key(self, person: Person) -> str:
        """The name as it is printed, without its accents."""
        name = Text.from_latex(super().person_key(person)).render_as("text")
        letters = unicodedata.normalize("NFKD", name)
        return "".join(c for c in letters if not unicodedata.combining(c))


class FamilyNameFirst(plain.Style):
    """Each work leads with the name by which it is cited and sorted."""

    default_sorting_style = ByFamilyName

    def format_names(self, role: str, as_sentence: bool = True) -> Any:
        """Editors, who come later in an entry, keep the usual order."""
        if role != "author":
            return super().format_names(role, as_sentence)
        return template.sentence[authors] if as_sentence else authors


def configure(app: Sphinx, config: Config) -> None:
    """Choose the styles for every edition."""
    config.bibtex_reference_style = "round"
    config.bibtex_default_style = "family-name-first"
    config.bibtex_tooltips = False  # The site has previews.


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the styles."""
    app.setup_extension("sphinxcontrib.bibtex")
    register_plugin(
        "sphinxcontrib.bibtex.style.referencing", "round", RoundStyle
    )
    plugin.register_plugin(
        "pybtex.style.formatting", "family-name-first", FamilyNameFirst
    )
    # Else pybtex searches every installed package, for each name it prints.
    for name in "text", "plaintext":
        plugin.register_plugin(
            "pybtex.backends", name, plaintext.Backend, force=True
        )
    app.connect("config-inited", configure)
    return {"parallel_read_safe": True}
