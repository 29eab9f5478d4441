"""Citations as "Rosenblatt (1958)", and a bibliography sorted by author."""

from dataclasses import dataclass, field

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


def configure(app: Sphinx, config: Config) -> None:
    """Choose the styles for every edition."""
    config.bibtex_reference_style = "round"
    config.bibtex_default_style = "plain"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the style."""
    app.setup_extension("sphinxcontrib.bibtex")
    register_plugin(
        "sphinxcontrib.bibtex.style.referencing", "round", RoundStyle
    )
    app.connect("config-inited", configure)
    return {"parallel_read_safe": True}
