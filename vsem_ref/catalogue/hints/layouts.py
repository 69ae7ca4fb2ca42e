"""Ways to give an op's arguments that do not follow from their forms alone."""

from vsem_ref.oracle.binding.hints import Layout

_COUNTS = "v = as_counts(v)", "w = as_counts(w)"  # for code that compares two documents
COSINE = [
    Layout({"first": '"a"', "second": '"b"', "table": '{"a": v, "b": w}'}),
    Layout({"table": "[v, w]", "first": "0", "second": "1"}),
    Layout({"v": "text(tokens_of(v))", "w": "text(tokens_of(w))"}, fixed=_COUNTS),
    Layout({"v": "tokens_of(v)", "w": "tokens_of(w)"}, fixed=_COUNTS),
]
# Each row against each, of few enough rows that the result stays small.
ALL_PAIRS = [Layout({"a": "a"}, fixed=("a = first(a, 200)", "b = a"))]

# Much code takes the sums ready made, and holds only the formula.
OF_A_CORPUS = {"df": "document_frequencies(documents)"}
_N = {"corpus_size": "len(documents)"}
_SIZES = {**_N, "mean_length": "mean_length"}
TFIDF = [
    Layout(
        {"count": "count", "df": "df", "corpus_size": "len(documents)"},
        {"length": "len(document)", "mean_length": "mean_length"},
        loop="cell of documents",
    ),
    *(
        Layout({**term, "document": document, **OF_A_CORPUS}, _SIZES, "cell of documents")
        for term in [{"term": "term"}, {"query": "[term]"}]
        for document in ["document", "bag(document)"]
    ),
    *(
        Layout({"document": document, **OF_A_CORPUS}, _N, "document of documents")
        for document in ["document", "bag(document)", "text(document)"]
    ),
]
# Code that fits on one matrix and projects two is given the same one twice.
HELD_OUT = {"held_out": "matrix"}

OF_A_TABLE = {
    "row_sums": "row_sums(counts)",
    "column_sums": "column_sums(counts)",
    "sums_by_word": "named(row_sums(counts))",
    "sums_by_context": "named(column_sums(counts))",
    "total": "total(counts)",
    "vocabulary": "vocabulary(named(counts))",
    "vocabulary_size": "len(counts)",
}
# A function of one pair is only ever called for pairs that were seen.
_SEEN = ("counts = without_zeros(counts)",)
_SUMS = {"joint": "entry", "row_sum": "row_sum", "column_sum": "column_sum"}
PMI = [
    Layout({**_SUMS, "total": "sum", "alpha": "alpha"}, {}, "entry of counts", _SEEN),
    Layout({role: f"share({x}, sum)" for role, x in _SUMS.items()}, {}, "entry of counts", _SEEN),
]

_OUTPUTS = {"table": "stacked([positive], negatives)", "row": "0"}
_ROWS = "places(negatives, 1)"
SGNS = [
    Layout({"target": "target", **_OUTPUTS, "rows": _ROWS}),
    Layout(
        {"target": "target", **_OUTPUTS, "sampler": f"sampler({_ROWS})", "count": "len(negatives)"}
    ),
    Layout({"inputs": "[target]", "own_row": "0", **_OUTPUTS, "rows": _ROWS}),
    Layout({"score": "dots(target, [positive])", "scores": "dots(target, negatives)"}),
    Layout({"score": "dots(target, [positive])", "scores": "[dots(target, negatives)]"}),
]

# A list of each result's relevance cannot hold a repeat, nor an item that was not found.
_DISTINCT = "ranking = distinct(ranking)"


def _by_relevance(judged: str, **numbers: str) -> list[Layout]:
    """In the ranking's order, or in the other and with scores that say so."""
    fixed = _DISTINCT, f"{judged} = among({judged}, ranking)"
    relevances = f"looked_up(ranking, {judged})"
    scored = {"truth": f"backwards({relevances})", "predicted": "places(ranking)"}
    return [Layout(roles | numbers, fixed=fixed) for roles in ({"relevances": relevances}, scored)]


AVERAGE_PRECISION = _by_relevance("relevant")
NDCG = _by_relevance("gains", k="k")
_HITS = {"relevances": "looked_up(ranking, relevant)"}
RECIPROCAL_RANK = [Layout(_HITS, fixed=(_DISTINCT,))]
RECALL = [Layout({**_HITS, "total": "len(distinct(relevant))", "k": "k"}, fixed=(_DISTINCT,))]
