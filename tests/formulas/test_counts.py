"""The term-document and term-context tables."""

from collections import Counter
from itertools import chain

from hypothesis import given
from hypothesis import strategies as st
from nltk.collocations import BigramCollocationFinder

from tests.formulas.support import corpora, refusals
from tests.tools.experiments import corpora as real
from tests.tools.pages import tables
from vsem_ref.formulas.counts import context, cooccurrence, document_frequencies, term_counts


@given(corpora)
def test_counts_and_document_frequencies(corpus):
    bags = term_counts(corpus)
    assert bags == [{word: document.count(word) for word in document} for document in corpus]
    expected = {word: sum(word in document for document in corpus) for word in chain(*corpus)}
    assert document_frequencies(bags) == document_frequencies(corpus) == expected


def test_a_count_of_zero_is_no_occurrence():
    assert document_frequencies([{"a": 0, "b": 2, "c": 0}, {"a": 1}]) == {"a": 1, "b": 1}


@given(st.integers(0, 7), st.integers(1, 9))
def test_context(position, window):
    assert context(range(8), position, window) == [
        i for i in range(8) if 0 < abs(i - position) <= window
    ]


@given(corpora, st.integers(1, 5))
def test_cooccurrence_is_nltks_in_both_directions(corpus, window):
    expected = {}
    for sentence in corpus:
        for (a, b), n in BigramCollocationFinder.from_words(sentence, window + 1).ngram_fd.items():
            expected.setdefault(a, Counter())[b] += n
            expected.setdefault(b, Counter())[a] += n
    assert cooccurrence(corpus, window) == expected


@given(corpora, st.integers(1, 5))
def test_cooccurrence_is_symmetric_and_blind_to_direction(corpus, window):
    table = cooccurrence(corpus, window)
    assert all(table[c][w] == n for w, row in table.items() for c, n in row.items())
    assert cooccurrence([sentence[::-1] for sentence in corpus[::-1]], window) == table


def test_ong_choi_needs_a_wide_window():
    (args,) = (x["args"] for x in tables.examples("counts") if x["id"] == "ong-choi-row")
    table = cooccurrence(args["sentences"], window=2)
    greens = ["spinach", "chard", "collard"]
    assert [word for word in greens if table[word].keys() & table["ong_choi"]] == ["spinach"]


def test_the_plays(data):
    bags = term_counts(list(real.plays().values()))
    df = document_frequencies(bags)
    assert (len(bags), sum(bag.total() for bag in bags), len(df)) == (37, 812_481, 27_397)
    expected = {"romeo": 1, "salad": 2, "falstaff": 4, "forest": 12, "battle": 21, "wit": 34}
    expected |= {"fool": 36, "sweet": 37, "good": 37}
    assert {word: df[word] for word in expected} == expected
    caesar = dict(zip(real.plays(), bags))["julius-caesar"]
    assert [caesar[word] for word in ("battle", "good", "fool", "wit")] == [7, 71, 2, 2]


test_refusals = refusals(
    ("documents[0] must be a list of tokens", term_counts, ["a b"]),
    ("sentences[0] must be a list of tokens", cooccurrence, ["a b"], 1),
    ("window must be", cooccurrence, [["a"]], 0),
)
