"""Which pages are decks, and the chapter that each belongs to.

``slides/02-perceptron.md`` belongs to the chapter whose file is
``perceptron.md``, and so does a teacher's own ``slides/monday-perceptron.md``.
"""

from sphinx.environment import BuildEnvironment

from bookbuild.support.errors import BookError

FOLDER = "slides"


def is_deck(docname: str) -> bool:
    """Whether a source is a deck, and not a page of the book."""
    return docname.startswith(f"{FOLDER}/")


def chapter_name(deck: str) -> str:
    """The file of a deck's chapter, without its folder."""
    return deck.rpartition("/")[2].partition("-")[2]


def chapter_of(env: BuildEnvironment, deck: str) -> str:
    """The page that a deck takes its figures and numbers from."""
    name = chapter_name(deck)
    for page in sorted(env.found_docs):
        if not is_deck(page) and page.endswith(f"/{name}"):
            return page
    raise BookError(
        f"{deck}.md belongs to no chapter: name it as in 02-perceptron.md, "
        "with the chapter's file name after the first hyphen"
    )


def decks_of(env: BuildEnvironment, chapter: str) -> list[str]:
    """A chapter's decks, in order of name."""
    decks = sorted(filter(is_deck, env.found_docs))
    return [deck for deck in decks if chapter_of(env, deck) == chapter]
