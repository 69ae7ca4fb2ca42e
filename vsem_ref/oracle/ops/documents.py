"""document_mean and naive_bayes."""

import math
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from vsem_ref.formulas import classifiers, documents
from vsem_ref.formulas.counts import Document
from vsem_ref.formulas.vectors import Embedding, mean, scale, unit
from vsem_ref.oracle.compare import Expected, finite
from vsem_ref.oracle.op import Choice, Group, Op, fault
from vsem_ref.oracle.ops import draws
from vsem_ref.oracle.ops.common import NEGATED, ROUNDED, Step, base, distinct, need, same

REPEATS_LOST = fault(
    "repeats-lost",
    "A repeated token counts once.",
    "Loop over the tokens, not over a set of them.",
    counted=distinct,
)
DIVISOR = {
    "known": ("the tokens that have a vector", lambda known, tokens: known),
    "all": ("all tokens: an unknown one is a zero vector", lambda known, tokens: tokens),
}
WORDS = {
    "given": ("the vectors as they are", same),
    "unit": ("each is scaled to length 1 first, as in gensim", unit),
}


def mean_model(
    tokens: Document,
    vectors: Embedding,
    *,
    divisor: Step,
    words: Step,
    counted: Step = same,
    finish: Step = same,
) -> Expected:
    rows = [words(vectors[token]) for token in counted(tokens) if token in vectors]
    value = finish(scale(mean(rows), len(rows) / divisor(len(rows), len(tokens))))
    return Expected(value, (len(rows) + len(value) + 4) * max(map(abs, finite([rows, value]))))


def _embedded(random: Random, size: int) -> list[Any]:
    words = draws.words(size + 2)
    return [
        draws.text(random, words, random.randint(1, 3 * size)),
        dict(zip(words[1:], draws.points(random, size, random.randint(2, size)))),
    ]


DOCUMENT_MEAN = Op(
    documents.document_mean,
    mean_model,
    fixed=lambda: [
        Group(
            "plain",
            "repeated, unknown and reserved tokens",
            [
                (tokens, {"aa": [1, 0], "bb": [0, 3]})
                for tokens in (["aa", "bb"], ["aa", "aa", "bb"], ["aa", "constructor", "bb"])
            ],
        )
    ],
    draw=_embedded,
    faults=[
        REPEATS_LOST,
        fault(
            "sum-for-mean",
            "The vectors are added and not averaged.",
            "Divide by their number.",
            divisor=lambda known, tokens: 1,
        ),
        fault(
            "unknown-word-fails",
            "A token without a vector causes an error.",
            "Leave it out.",
            divisor=lambda known, tokens: need(known == tokens, known),
        ),
        fault(
            "result-normalised",
            "The mean is scaled to length 1.",
            "Return it as it is.",
            finish=unit,
        ),
        ROUNDED,
    ],
    conventions={"divisor": Choice(DIVISOR), "words": Choice(WORDS)},
    sizes={3: 25, 8: 15, 40: 1},
    ordinary=lambda tokens, vectors: (
        any(token in vectors for token in tokens) and draws.moderate(list(vectors.values()))
    ),
)


def _posterior(scores: dict[str, float]) -> dict[str, float]:
    top = max(scores.values())
    total = top + math.log(math.fsum(math.exp(x - top) for x in scores.values()))
    return {label: x - total for label, x in scores.items()}


def bayes_model(
    documents: Sequence[Document],
    labels: Sequence[str],
    query: Document,
    k: float,
    *,
    base: Step,
    unknown: bool,
    score: Step,
    features: Step,
    counted: Step = same,
    prior: Step = lambda share, tokens, classes: share,
    total: Step = lambda bag, vocabulary, k: bag.total() + k * len(vocabulary),
) -> Expected:
    vocabulary = {word for document in documents for word in document}
    words, scores = [w for w in counted(features(query)) if unknown or w in vocabulary], {}
    for label, size in Counter(labels).items():
        bag = Counter(w for d, c in zip(documents, labels) if c == label for w in features(d))
        share = prior(size / len(labels), bag.total() / sum(map(len, documents)), len(set(labels)))
        scores[label] = math.log(share) + math.fsum(
            math.log((bag[w] + k) / total(bag, vocabulary, k)) for w in words
        )
    # Each logarithm may be a difference of two as large as that of the corpus's size.
    slack = (len(words) + 4) * (
        max(map(abs, scores.values())) + 4 * math.log(2 + sum(map(len, documents)))
    )
    return Expected({label: x * base(math.e) for label, x in score(scores).items()}, 3 * slack)


def _labelled(random: Random, size: int) -> list[Any]:
    corpus = draws.corpus(random, size)
    labels = [random.choice(["pos", "neg", "pos", "mixed"]) for _ in corpus]
    return [
        corpus,
        labels,
        draws.text(random, draws.words(3 * size), random.randint(1, 3 * size)),
        random.choice([1.0, 1.0, 0.5]),
    ]


_TRAINING = [["aa", "aa", "bb"], ["aa"], ["cc", "bb"]], ["pos", "pos", "neg"]
NAIVE_BAYES = Op(
    classifiers.naive_bayes,
    bayes_model,
    fixed=lambda: [
        Group(
            "plain",
            "the prior, smoothing, unknown words, and a product that underflows",
            [
                (*_TRAINING, query, k)
                for query in ([], ["aa"], ["cc", "cc"], ["aa", "constructor"], ["cc", "aa"] * 400)
                for k in (1.0, 0.5)
            ],
        )
    ],
    draw=_labelled,
    faults=[
        fault(
            "wrong-prior",
            "The prior is missing, uniform, or a share of tokens.",
            "Use each class's share of the documents.",
            *({"prior": f} for f in (lambda s, t, n: 1, lambda s, t, n: 1 / n, lambda s, t, n: t)),
        ),
        fault(
            "wrong-smoothing-total",
            "The denominator does not add k for each word of the shared vocabulary.",
            "Use n(c) + k·|V|, with V from all classes.",
            *(
                {"total": f}
                for f in (
                    lambda b, v, k: b.total() + k * len(b),
                    lambda b, v, k: b.total() + len(v),
                    lambda b, v, k: b.total() + k,
                    lambda b, v, k: b.total(),
                )
            ),
        ),
        fault(
            "k-ignored",
            "It always adds 1.",
            "Add the k that is given.",
            before=lambda **args: args | {"k": 1},
        ),
        REPEATS_LOST,
        fault(
            "probabilities-underflow",
            "Probabilities are multiplied, and reach 0 on a long document.",
            "Add their logarithms.",
            *(
                {"score": lambda s, low=low: {c: x if x > -745 else low() for c, x in s.items()}}
                for low in (lambda: math.nan, lambda: -math.inf)
            ),
        ),
        NEGATED,
        ROUNDED,
    ],
    conventions={
        "base": base("e"),
        "unknown": Choice(
            {
                "ignored": ("words outside the vocabulary are left out", False),
                "smoothed": ("they count as unseen words", True),
            }
        ),
        "score": Choice(
            {
                "joint": ("log P(c) + Σ log P(w | c)", same),
                "posterior": ("normalised over the classes", _posterior),
            }
        ),
        "features": Choice(
            {
                "counts": ("every token counts", same),
                "binary": ("each word counts once in a document", distinct),
            }
        ),
    },
    sizes={3: 25, 8: 10},
    ordinary=lambda documents, labels, query, k: (
        any(documents) and len(set(labels)) > 1 and 0.01 <= k <= 10
    ),
)
