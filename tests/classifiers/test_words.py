"""Tokens, n-grams and the vocabulary."""

import unicodedata

import numpy as np
import pytest

from classifiers.words import fit_vocabulary, ngrams, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("We’re 'free'--in 1776_A.D.!", "we're free in 1776 a d"),
        ("Naïve CAFÉ, Straße", "naïve café strasse"),
        ("Привет, МИР", "привет мир"),
        ("नमस्ते दुनिया।", "नमस्ते दुनिया"),
        ("مَرْحَبًا، می\u200cروم", "مَرْحَبًا می\u200cروم"),
        ("Tiếng Việt; 한국어 문장", "tiếng việt 한국어 문장"),
        ("你好，世界。", "你好 世界"),
        (" ... ' ", ""),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_words_stay_whole_in_any_script(text, tokens, form):
    expected = unicodedata.normalize("NFC", tokens).split()
    assert tokenize(unicodedata.normalize(form, text)) == expected


def test_tokenizing_the_tokens_changes_nothing():
    rng = np.random.default_rng(0)
    for _ in range(200):
        tokens = tokenize("".join(rng.choice(list("aÉßЖकि'’ .-7\n"), 20)))
        assert tokenize(" ".join(tokens)) == tokens


def test_ngrams():
    assert ngrams(["a", "b", "c"], 2) == ["a b", "b c"]
    assert ngrams(["a"], 3) == []


def test_the_vocabulary_counts_documents_and_not_uses():
    documents = [["z", "c", "c", "c"], ["z", "b", "a"], ["z", "a", "b"]]
    assert fit_vocabulary(documents) == {"z": 0, "a": 1, "b": 2}
    assert fit_vocabulary(documents, least=1)["c"] == 3


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="not nan"):
        tokenize(np.nan)
    with pytest.raises(ValueError, match="tokenize first"):
        fit_vocabulary(["a whole sentence"])
    with pytest.raises(ValueError, match="n must"):
        ngrams(["a"], 0)
