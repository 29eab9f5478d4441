"""From text to tokens, and from tokens to numbers (chapter 20)."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from classifiers.input_checks import check_count

#: Characters that count only inside a word: the apostrophe, and the two
#: invisible joiners that Persian and several Indic scripts need.
JOINERS = "'\u200c\u200d"

#: A number for each known token, counted from 0.
Vocabulary = dict[str, int]


def tokenize(text: str) -> list[str]:
    """The words of a text, in lowercase and without punctuation."""
    check_text(text)
    # Unicode can store one accented letter in several ways. Choose one.
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    for c in set(text):
        # Words consist of letters (L), accents (M) and digits (N).
        if unicodedata.category(c)[0] not in "LMN" and c not in JOINERS:
            text = text.replace(c, " ")
    words = (word.strip(JOINERS) for word in text.split())
    return [word for word in words if word]


def ngrams(tokens: Sequence[str], n: int) -> list[str]:
    """Every run of n neighboring tokens, joined by spaces."""
    check_tokens(tokens)
    check_count("n", n)
    return [" ".join(tokens[i : i + n]) for i in range(len(tokens) - n + 1)]


def fit_vocabulary(
    documents: Iterable[Sequence[str]], least: int = 2
) -> Vocabulary:
    """Number the tokens of `least` or more documents, commonest first."""
    check_count("least", least)
    found: Counter[str] = Counter()
    for tokens in documents:
        found.update(set(check_tokens(tokens)))
    kept = [token for token in found if found[token] >= least]
    kept.sort(key=lambda token: (-found[token], token))
    return {token: n for n, token in enumerate(kept)}


def check_text(text: str) -> None:
    """Refuse anything but a string, such as the NaN of an empty cell."""
    if not isinstance(text, str):
        raise ValueError(
            f"a text must be a string, not {text!r:.40}; "
            'replace a missing text by ""'
        )


def check_tokens(tokens: Sequence[str]) -> Sequence[str]:
    """Refuse a string, whose letters would be taken for its tokens."""
    if isinstance(tokens, str):
        raise ValueError(
            f"{tokens!r:.40} is a string, not a list of tokens; "
            "pass it through tokenize first"
        )
    return tokens
