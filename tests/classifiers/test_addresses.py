"""The sentences of the State of the Union addresses."""

import numpy as np
import pytest

from classifiers.addresses import load_sentences, split_sentences


def test_sentences_are_cut_at_their_ends_and_not_at_titles():
    first = "I asked Mr. Smith and John Q. Public to come here."
    second = "Will they both be able to come here today?"
    text = f"A heading\n\n{first} Too short. [Applause] {second}"
    assert split_sentences(text) == [first, second]


def test_a_sample_covers_every_era_and_president_in_order():
    texts, labels, presidents = load_sentences(each=2)
    assert len(texts) == len(labels) == len(presidents) > 400
    assert set(labels) == {0, 1, 2} and (np.diff(labels) >= 0).all()
    # Garfield and the first Harrison gave no address.
    assert set(presidents) == set(range(42))
    # Only Cleveland returns after another president.
    assert np.sum(np.diff(presidents) < 0) == 1


def test_a_sample_cannot_be_empty():
    with pytest.raises(ValueError, match="each"):
        load_sentences(each=0)
