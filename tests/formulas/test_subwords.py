"""Byte-pair encoding."""

from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formulas.support import refusals
from vsem_ref.formulas.subwords import (
    bpe_encode,
    bpe_merges,
    merge,
    piece_vectors,
    spell,
    unknown_vector,
)

spellings = st.text("abé", min_size=1, max_size=7)
vocabularies = st.dictionaries(spellings, st.integers(0, 4), max_size=8)


def recounted(vocabulary, limit):
    """The merges, by counting every pair afresh each time, and the spellings that they leave."""
    spelled, merges = {word: f" {'  '.join(word)}</w> " for word in vocabulary}, []
    while len(merges) < limit:
        seen = Counter(
            p for w, n in vocabulary.items() for p in [*pairwise(spelled[w].split())] * n
        )
        if max(seen.values(), default=0) < 2:
            break
        a, b = max(seen, key=lambda pair: (seen[pair], pair))
        spelled = {word: s.replace(f" {a}  {b} ", f" {a}{b} ") for word, s in spelled.items()}
        merges.append((a, b))
    return merges, {word: s.split() for word, s in spelled.items()}


@settings(max_examples=150)
@given(vocabularies, st.integers(0, 12))
def test_agreement_with_counting_afresh(vocabulary, limit):
    merges, spelled = recounted(vocabulary, limit)
    assert bpe_merges(vocabulary, limit) == merges
    assert {word: bpe_encode(word, merges) for word in vocabulary} == spelled


@given(vocabularies, st.text(min_size=1))
def test_any_word_can_be_spelled(vocabulary, word):
    assert "".join(bpe_encode(word, bpe_merges(vocabulary, 9))) == word + "</w>"


def test_the_earliest_merge_wins():
    assert bpe_encode("abcd", [("b", "c"), ("a", "b"), ("b", "c")]) == ["a", "bc", "d</w>"]
    assert merge(list("aaaaa"), ["a", "a"]) == ["aa", "aa", "a"]


def test_vectors_from_pieces():
    pieces = piece_vectors({"aab": [0, 3], "ac": [4, 1]}, [])
    assert pieces == {"a": [2, 2], "b</w>": [0, 3], "c</w>": [4, 1]}
    assert unknown_vector("axaac", [], pieces) == [2.5, 1.75]


test_refusals = refusals(
    *[("at least one character", spell, bad) for bad in ("", ["a"])],
    ("words must map", bpe_merges, ["a"], 1),
    ("words holds a negative", bpe_merges, {"a": -1}, 1),
    ("limit must be", bpe_merges, {"a": 1}, -1),
    ("merges[0] must be", bpe_encode, "a", ["ab"]),
    ("must be a pair", bpe_encode, "a", [["a"]]),
    ("vectors[1] has length", piece_vectors, {"a": [1], "b": [1, 2]}, []),
    ("no piece of 'z'", unknown_vector, "z", [], {"a": [1]}),
    ("pieces[1] has length", unknown_vector, "ab", [], {"a": [1], "b</w>": [1, 2]}),
)
