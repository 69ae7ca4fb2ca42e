"""Ranked search and average precision."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from tests.formulas import exact
from tests.formulas.support import close, corpora, documents, refusals
from tests.tools.experiments import corpora as real
from vsem_ref.formulas.retrieval import average_precision, mean_average_precision, searcher
from vsem_ref.formulas.tfidf import raw_tf


@given(corpora, documents)
def test_search_ranks_every_document_by_its_cosine(corpus, query):
    df = Counter(word for document in corpus for word in set(document))
    q, *weights = (
        [exact.tfidf_weight(d.count(w), df[w], len(corpus)) for w in df] for d in [query, *corpus]
    )
    expected = [exact.cosine(q, d) if any(q) and any(d) else 0 for d in weights]
    results = searcher(corpus)(query)
    assert close(dict(results), dict(enumerate(expected)))
    assert results == sorted(results, key=lambda result: (-result[1], result[0]))


def test_another_tf_weighs_both_the_documents_and_the_query():
    search = searcher([["a", "a", "a", "b"], ["c"]], tf=raw_tf)  # Every term has the same idf.
    assert close(search(["a", "b", "b"]), [(0, exact.cosine([3, 1], [1, 2])), (1, 0)])


@given(st.permutations(range(8)), st.sets(st.integers(0, 7), min_size=1))
def test_average_precision_agrees_with_scikit_learn(ranking, relevant):
    expected = average_precision_score([item in relevant for item in ranking], range(8, 0, -1))
    assert close(average_precision(ranking, relevant), expected)
    missing = [*relevant, *relevant, "never found"]
    assert close(
        average_precision(ranking, missing), expected * len(relevant) / (len(relevant) + 1)
    )
    assert close(mean_average_precision([ranking, [1]], [relevant, [1]]), (expected + 1) / 2)
    assert mean_average_precision([sorted(relevant)], [relevant]) == 1


def test_xquad(data):
    paragraphs, questions = real.xquad()
    search = searcher(paragraphs)
    rankings = [[number for number, _ in search(question)] for question, _ in questions]
    assert round(mean_average_precision(rankings, [[i] for _, i in questions]), 6) == 0.944469
    assert sum(ranking[0] == i for ranking, (_, i) in zip(rankings, questions)) == 1082


test_refusals = refusals(
    ("query must be", searcher([["a"]]), "a"),
    ("ranking must be", average_precision, {1, 2}, [1]),
    *[("relevant must be", average_precision, ["ab"], bad) for bad in ("ab", 1)],
    ("no item is relevant", average_precision, [1], []),
    ("more than once", average_precision, [1, 1], [1]),
    ("rankings must be a list", mean_average_precision, {"q": [1]}, [[1]]),
    ("relevant must be a list", mean_average_precision, [[1]], {(1,): 0}),
    ("at least one ranking", mean_average_precision, [], []),
    ("relevant items for each", mean_average_precision, [[1]], [[1], [1]]),
)
