"""tfidf: the forms of tf, idf and normalisation, SMART's among them."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

from vsem_ref.formulas.counts import document_frequencies
from vsem_ref.formulas.tfidf import tfidf
from vsem_ref.formulas.vectors import norm as l2
from vsem_ref.oracle.compare import Expected, Sparse
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import (
    LARGE_EPSILONS,
    SLIGHT_EPSILON,
    SLIPS,
    Step,
    base,
    each_changed,
    narrow_counts,
    need,
    same,
    summed,
    wrap,
)

Counts = Mapping[str, float]


class Corpus:
    """Bags of words, and the figures about all of them that a weight may use."""

    def __init__(self, bags: Sequence[Counts]) -> None:
        self.bags, self.size, self.df = bags, len(bags), document_frequencies(bags)

    @cached_property
    def occurrences(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for bag in self.bags:
            total.update(bag)
        return total

    @cached_property
    def means(self) -> dict[str, float]:
        return {name: sum(map(f, self.bags)) / self.size for name, f in _SIZES.items()}


class Bag:
    """The same about one document."""

    def __init__(self, counts: Counts, corpus: Corpus) -> None:
        self.counts, self.corpus = counts, corpus
        self.length, self.most = sum(counts.values()), max(counts.values())

    def pivoted(self, size: str) -> float:
        return 0.75 + 0.25 * _SIZES[size](self.counts) / self.corpus.means[size]


_SIZES: dict[str, Callable[[Counts], float]] = {
    "tokens": lambda bag: sum(bag.values()),
    "terms": len,
    "characters": lambda bag: sum((len(str(term)) + 1) * count for term, count in bag.items()),
}

TF = {  # of a count c in the document d
    "log": ("log(c + 1)", lambda c, d, log: log(c + 1)),
    "raw": ("the count c", lambda c, d, log: c),
    "relative": ("c / the document's length", lambda c, d, log: c / d.length),
    "sublinear": ("1 + log c; SMART's l", lambda c, d, log: 1 + log(c)),
    "binary": ("1; SMART's b", lambda c, d, log: 1),
    "max": ("c / the document's highest count", lambda c, d, log: c / d.most),
    "augmented": (
        "0.5 + 0.5 c / the highest count; SMART's a",
        lambda c, d, log: 0.5 + 0.5 * c / d.most,
    ),
    "augmented-0.4": ("0.4 + 0.6 c / the highest count", lambda c, d, log: 0.4 + 0.6 * c / d.most),
    "sqrt": ("√c", lambda c, d, log: math.sqrt(c)),
    "double-log": ("1 + log(1 + log c); SMART's d", lambda c, d, log: 1 + log(1 + log(c))),
    "log-average": (
        "(1 + log c) / (1 + log of the mean count); SMART's L",
        lambda c, d, log: (1 + log(c)) / (1 + log(d.length / len(d.counts))),
    ),
    "log-relative": ("log(1 + c / the document's length)", lambda c, d, log: log(1 + c / d.length)),
    "bm25": (
        "BM25's, with k1 = 1.2 and b = 0.75",
        lambda c, d, log: 2.2 * c / (c + 0.3 + 0.9 * d.length / d.corpus.means["tokens"]),
    ),
    "bm25-2": (
        "BM25's, with k1 = 2 and b = 0.75",
        lambda c, d, log: 3 * c / (c + 0.5 + 1.5 * d.length / d.corpus.means["tokens"]),
    ),
}
IDF = {
    "plain": ("log(N / df); SMART's f", lambda n, df, log: log(n / df)),
    "smooth": ("log((N + 1) / (df + 1))", lambda n, df, log: log((n + 1) / (df + 1))),
    "smooth-plus-one": (
        "log((N + 1) / (df + 1)) + 1",
        lambda n, df, log: log((n + 1) / (df + 1)) + 1,
    ),
    "plus-one": ("log(N / df) + 1", lambda n, df, log: log(n / df) + 1),
    "df-plus-one": ("log(N / (df + 1)) + 1", lambda n, df, log: log(n / (df + 1)) + 1),
    "n-plus-one": ("log((N + 1) / df); gensim's SMART t", lambda n, df, log: log((n + 1) / df)),
    "log1p": ("log(1 + N / df)", lambda n, df, log: log(1 + n / df)),
    "probabilistic": (
        "max(0, log((N − df) / df)); SMART's p",
        lambda n, df, log: log(max(1, (n - df) / df)),
    ),
    "bm25": ("log(1 + (N − df + 0.5) / (df + 0.5))", lambda n, df, log: log((n + 1) / (df + 0.5))),
    "none": ("1; SMART's n", lambda n, df, log: 1),
}
NORM = {  # the divisor of the weights w
    "none": ("not normalised", lambda w, d: 1),
    "l2": ("each document is scaled to length 1; SMART's c", lambda w, d: l2(w)),
    "l1": ("divided by Σ|weight|", lambda w, d: sum(map(abs, w))),
    "max": ("divided by the largest weight", lambda w, d: max(map(abs, w))),
    "length": ("divided by the number of tokens", lambda w, d: d.length),
    "sqrt-length": (
        "divided by the root of the number of tokens",
        lambda w, d: math.sqrt(d.length),
    ),
    "pivoted-terms": (
        "divided by 0.25 u + 0.75 mean u, for u distinct terms; SMART's u",
        lambda w, d: d.pivoted("terms") * d.corpus.means["terms"],
    ),
    "pivoted-weights": (
        "as pivoted-terms, but a document's u omits terms of weight 0; gensim's SMART u",
        lambda w, d: 0.25 * sum(map(bool, w)) + 0.75 * d.corpus.means["terms"],
    ),
    "pivoted-characters": (
        "divided by 0.25 u + 0.75 mean u, for u characters; SMART's b",
        lambda w, d: d.pivoted("characters") * d.corpus.means["characters"],
    ),
}
GUARD = {
    "none": ("no guard", (0, 0)),
    "df": ("ε is added to df", (1, 0)),
    "norm": ("ε is added to the norm", (0, 1)),
}


def model(
    documents: Sequence[Any],
    *,
    corpus: Corpus | None = None,  # An audit weighs a few bags of a corpus at a time.
    **steps: Any,
) -> Expected:
    bags = [Counter(document) for document in documents]
    corpus = corpus or Corpus(bags)
    rows = [_weights(bag, corpus, **steps) if bag else (Sparse(), 0) for bag in bags]
    return Expected([row for row, _ in rows], [slack for _, slack in rows], refusable=not corpus.df)


def _weights(
    counts: Counts,
    corpus: Corpus,
    *,
    tf: Step,
    tf_base: Step,
    idf: Step,
    idf_base: Step,
    norm: Step,
    guard: tuple[int, int],
    epsilon: float,
    store: Step = same,
    size: Step = lambda corpus: corpus.size,
    frequency: Step = lambda corpus, term, counts: corpus.df[term],
    times: Step = lambda tf, idf, term: tf * idf,
    measured: Step = lambda weights, tfs: weights,
    of_zero: float = 0.0,
) -> tuple[Sparse, Any]:
    bag, n = Bag(counts, corpus), size(corpus)
    dfs = [frequency(corpus, term, counts) for term in counts]
    tf_of = {c: tf(store(c), bag, tf_base) for c in set(counts.values())}
    idf_of = {df: idf(n, df + guard[0] * epsilon, idf_base) for df in set(dfs)}
    tfs = [tf_of[c] for c in counts.values()]
    weights = list(map(times, tfs, map(idf_of.get, dfs), counts))
    divisor = norm(measured(weights, tfs), bag) + guard[1] * epsilon
    if divisor == 0:
        return Sparse(dict.fromkeys(counts, of_zero)), 0
    # An idf is off by a few roundings of log N however small it is, and a tf by one of 1. A norm
    # gathers these errors from all the terms, and passes them on.
    of_idf = 8 + 8 * math.log2(corpus.size + 1)
    errors = [(abs(tf) + 1) * of_idf / abs(divisor) for tf in tfs]
    shared = 8 + (norm(errors, bag) + summed(len(tfs)) if norm in _OF_WEIGHTS else 0)
    weights = [w / divisor for w in weights]
    return Sparse(zip(counts, weights)), [e + shared * abs(w) for e, w in zip(errors, weights)]


_OF_WEIGHTS = [NORM[name][1] for name in ("l2", "l1", "max")]


def fixed() -> Iterator[Group]:
    telling = [
        "aa aa aa bb cc/aa bb bb/aa dd/aa",
        "aa aa aa aa aa bbb cc cc/aa bbb/aa dd dd dd/ee/aa cc ff/aa/ee ee gg",
        "aa aa bb/cc/cc bb/dd/cc",
        "aa aa aa aa aa bb bb bb cc dd dd/dd ee/ff/gg/hh/ii/jj",
    ]
    yield Group(
        "forms",
        "which tf, idf and normalisation it uses",
        [*([_corpus(c)] for c in telling), [draws.corpus(Random(5), 8)]],
    )
    short = [[], ["aa"], ["bb"], ["aa", "aa"], ["aa", "bb"], ["bb", "aa", "bb"]]
    tiny = [[list(c)] for n in (1, 2, 3) for c in product(short, repeat=n)]
    yield Group("tiny", "every small corpus: empty, equal and single documents", tiny)
    yield Group(
        "reserved",
        "a token that a language treats as its own",
        [[[[w, w, "aa"], ["bb"], ["aa"]]] for w in draws.WORDS],
    )
    alike = ["cat cats/cats/concatenate/dog", "internationalisation/internationalisations/dog"]
    yield Group("alike", "tokens matched by part", [[_corpus(c)] for c in alike])
    vocabulary = draws.words(1200)
    many = [["aa", vocabulary[i % 7]] if i else ["bb"] for i in range(300)]
    yield Group(
        "many",
        "a df above 255, and a cap on the vocabulary",
        [[many], [[vocabulary[i : i + 90] for i in range(0, 1200, 60)]]],
    )
    long = [
        [[["aa"] * n + ["bb"], ["bb"], ["cc"]]]
        for n in (100, 127, 130, 255, 260, 2048, 1000, 2051, 7777, 70001)
    ]
    yield Group("long", "counts that outgrow 8 bits or float16", long[:-2])
    yield Group(
        "longest",
        "counts that outgrow 16 bits",
        long[-2:],
        heavy=True,
    )


def _corpus(text: str) -> list[list[str]]:
    return [document.split() for document in text.split("/")]


def draw(random: Random, size: int) -> list[Any]:
    return [draws.corpus(random, size)]


def _in_the_log(change: Step) -> list[dict[str, Step]]:
    return [
        {"idf_base": lambda x, log=log: log(change(x))} for log in (math.log10, math.log, math.log2)
    ]


FAULTS = [
    fault(
        "integer-division",
        "N/df is an integer division.",
        "Divide in floating point.",
        *_in_the_log(lambda x: math.floor(x + 1e-9)),
    ),
    fault(
        "collection-frequency",
        "df counts every occurrence of a term, not the documents that hold it.",
        "Count each term once per document.",
        frequency=lambda corpus, term, counts: corpus.occurrences[term],
    ),
    fault(
        "negative-idf",
        "idf is log(N / (df + 1)), which is below 0 for a term in every document.",
        "Use log(N / df), or add 1 to both N and df.",
        {"idf": lambda n, df, log: log(n / (df + 1))},
        {"idf": lambda n, df, log: max(0, log(n / (df + 1)))},
    ),
    fault(
        "empty-documents-not-counted",
        "N leaves out the empty documents.",
        "Let N be the length of the list.",
        size=lambda corpus: sum(map(bool, corpus.bags)),
    ),
    fault(
        "empty-documents-dropped",
        "Empty documents are missing from the result, so later ones move up.",
        "Give each an empty mapping.",
        {"before": lambda documents: {"documents": [d for d in documents if d]}},
        {
            "undo": lambda args, answer: (
                [
                    answer[sum(map(bool, args["documents"][:i]))] if d else {}
                    for i, d in enumerate(args["documents"])
                ]
                if len(answer) < len(args["documents"])
                else need(all(args["documents"]), answer)
            )
        },
    ),
    fault(
        "empty-document-fails",
        "An empty document causes an error.",
        "Give it no weights, and count it in N.",
        each_changed("documents", lambda d: need(len(d) > 0, d)),
    ),
    fault(
        "wrong-corpus-size",
        "N is one off, or counts terms, tokens or only the distinct documents.",
        "Let N be the number of documents.",
        *(
            {"size": f}
            for f in (
                lambda c: c.size - 1,
                lambda c: max(1, c.size - 1),
                lambda c: len(c.df),
                lambda c: c.occurrences.total(),
                lambda c: len({tuple(bag.items()) for bag in c.bags}),
                lambda c: c.size + 1,
            )
        ),
    ),
    fault(
        "duplicate-documents-merged",
        "Equal documents count once in N and df.",
        "Count documents by position, not by content.",
        before=lambda documents: {
            "documents": documents,
            "corpus": Corpus([Counter(d) for d in dict.fromkeys(map(tuple, documents))]),
        },
    ),
    fault(
        "substring-match",
        "A term counts as present when it is part of another token.",
        "Compare whole tokens.",
        frequency=lambda corpus, term, counts: sum(
            any(term in other for other in bag) for bag in corpus.bags
        ),
    ),
    fault(
        "running-df",
        "df counts only the documents read so far.",
        "Count df over the whole corpus before weighing.",
        frequency=lambda corpus, term, counts: sum(
            term in bag for bag in corpus.bags[: 1 + [b is counts for b in corpus.bags].index(True)]
        ),
    ),
    fault(
        "df-misses-a-document",
        "The count of df skips the first or the last document.",
        "Count over all documents.",
        *(
            {
                "frequency": lambda corpus, term, counts, i=i, least=least: max(
                    least, corpus.df[term] - (term in corpus.bags[i])
                )
            }
            for i in (0, -1)
            for least in (0, 1)
        ),
    ),
    fault(
        "df-overflow",
        "df is kept in an 8-bit integer, and wraps around.",
        "Count in 64-bit integers.",
        *(
            {"frequency": lambda corpus, term, counts, s=s: wrap(corpus.df[term], 8, s)}
            for s in (True, False)
        ),
    ),
    fault("idf-without-log", "idf is the bare ratio N/df.", "Take its logarithm.", idf_base=same),
    fault(
        "idf-bracket",
        "A bracket is missing in the idf.",
        "Write log(N / df), or log((N + 1) / (df + 1)).",
        *(
            {"idf": lambda n, df, log, f=f, one=one: log(f(n, df)) + one}
            for one in (0, 1)
            for f in (
                lambda n, df: n + 1 / df + 1,
                lambda n, df: 1 + n + df,
                lambda n, df: n + df,
                lambda n, df: (n + 1) / df + 1,
            )
        ),
        {"idf": lambda n, df, log: log(n) / df},
        {"idf": lambda n, df, log: log(n) / log(df)},
    ),
    fault(
        "tf-without-one",
        "tf is log(count), so a term that occurs once weighs nothing.",
        "Use log(count + 1).",
        tf=lambda c, d, log: log(c),
    ),
    fault(
        "weight-added-per-token",
        "A term's weight is added once for each of its occurrences.",
        "Loop over the distinct terms.",
        {"tf": lambda c, d, log: c * log(c + 1)},
        {"tf": lambda c, d, log: c * c},
        {"tf": lambda c, d, log: c * c / d.length},
    ),
    fault(
        "tf-bracket",
        "A bracket is misplaced in the tf.",
        "Write log(count + 1).",
        {"tf": lambda c, d, log: log(c + 1) + 1},
        {"tf": lambda c, d, log: c + 1},
    ),
    fault(
        "tf-over-distinct-terms",
        "The count is divided by the number of distinct terms.",
        "Divide by the number of tokens, or not at all.",
        tf=lambda c, d, log: c / len(d.counts),
    ),
    fault(
        "tf-from-corpus",
        "tf counts the term in the whole corpus.",
        "Count it in the one document.",
        before=lambda documents: {
            "documents": [
                {t: c.occurrences[t] for t in d}
                for c in [Corpus([Counter(d) for d in documents])]
                for d in documents
            ]
        },
    ),
    fault(
        "repeats-lost",
        "Each term counts once in a document, however often it occurs.",
        "Count the tokens before making them a set.",
        store=lambda c: 1,
    ),
    fault(
        "count-off-by-one",
        "Every count is one too high or too low.",
        "Start each count at 0, and add 1 for each token.",
        {"store": lambda c: c + 1},
        {"store": lambda c: c - 1},
    ),
    fault(
        "dropped-token",
        "The first or the last token of each document is lost.",
        "Loop over all the tokens.",
        each_changed("documents", lambda d: d[:-1]),
        each_changed("documents", lambda d: d[1:]),
    ),
    fault(
        "document-truncated",
        "Tokens past a fixed length are left out.",
        "Read each document to its end.",
        *(
            each_changed("documents", lambda d, n=n: d[:n])
            for n in (100, 128, 255, 256, 500, 512, 1000, 1024, 2048, 4096)
        ),
    ),
    fault(
        "tf-idf-not-multiplied",
        "tf and idf are added or divided, or one is applied twice.",
        "Multiply tf by idf, once.",
        *(
            {"times": f}
            for f in (
                lambda a, b, t: a + b,
                lambda a, b, t: a / b,
                lambda a, b, t: a * b * b,
                lambda a, b, t: b,
            )
        ),
    ),
    fault(
        "normalised-before-idf",
        "Documents are normalised before the idf is applied, so they do not end up of unit size.",
        "Normalise last.",
        measured=lambda weights, tfs: tfs,
    ),
    fault(
        "norm-without-root",
        "Weights are divided by their sum of squares.",
        "Take its root.",
        norm=lambda w, d: l2(w) ** 2,
    ),
    fault(
        "zero-document-nan",
        "A document whose weights are all 0 is divided by its zero norm.",
        "Leave such a document as it is.",
        of_zero=math.nan,
    ),
    fault(
        "reserved-word",
        "The token `constructor` meets the member that every JavaScript object inherits.",
        "Count in a Map, or in Object.create(null).",
        *(
            {"times": lambda a, b, term, x=x: x if term == "constructor" else a * b}
            for x in (math.nan, 0.0)
        ),
    ),
    fault(
        "large-guard",
        "A constant above 1e-8 is added to df or to the norm.",
        "Remove it: df is never 0, and a zero norm can be tested for.",
        *(
            {"guard": where, "epsilon": e}
            for where in [(1, 0), (0, 1)]
            for e in LARGE_EPSILONS[:1] + LARGE_EPSILONS[3:6]
        ),
    ),
    *narrow_counts("store"),
    *SLIPS,
]

_LOGS = ("log", "sublinear", "double-log", "log-average", "log-relative")
TFIDF = Op(
    tfidf,
    model,
    fixed,
    draw,
    FAULTS,
    conventions={
        "tf": Choice(TF),
        "tf_base": base("10", lambda c: c["tf"] in _LOGS),
        "idf": Choice(IDF),
        "idf_base": base("10", lambda c: c["idf"] != "none"),
        "norm": Choice(NORM),
        "guard": Choice(GUARD, slight=True),
        "epsilon": SLIGHT_EPSILON,
    },
    libraries={
        "scikit-learn": {"tf": "raw", "idf": "smooth-plus-one", "idf_base": "e", "norm": "l2"},
        "gensim": {"tf": "raw", "idf_base": "2", "norm": "l2"},
        "NLTK and tidytext": {"tf": "relative", "idf_base": "e"},
        "quanteda": {"tf": "raw"},
        "Spark MLlib": {"tf": "raw", "idf": "smooth", "idf_base": "e"},
        "Lucene": {"tf": "sqrt", "idf": "smooth-plus-one", "idf_base": "e", "norm": "sqrt-length"},
        "natural": {"tf": "raw", "idf": "df-plus-one", "idf_base": "e"},
        "tiny-tfidf": {"tf": "bm25-2", "idf": "n-plus-one", "idf_base": "e"},
    },
    sizes={3: 40, 8: 20, 40: 3},
    ordinary=lambda documents: any(documents),
)
