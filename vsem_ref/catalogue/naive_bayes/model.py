"""Naive Bayes as code may compute it, and the error that a right answer may have."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from vsem_ref.catalogue.shared.arithmetic import distinct, same
from vsem_ref.catalogue.shared.conventions import Log, base
from vsem_ref.formulas.classifiers import naive_bayes
from vsem_ref.formulas.counts import Document
from vsem_ref.oracle.definition import Choice, Conventions, Expected, Option, Record

Scores = dict[str, float]


class Class(NamedTuple):
    """What training knows of one class, and of all of them together."""

    bag: Counter[str]
    documents: int
    all_documents: int
    all_tokens: int
    classes: int
    vocabulary: int
    k: float


def _log_posterior(scores: Scores) -> Scores:
    top = max(scores.values())
    total = top + math.log(math.fsum(math.exp(x - top) for x in scores.values()))
    return {label: x - total for label, x in scores.items()}


def _share(c: Class) -> float:
    return c.documents / c.all_documents


def _total(c: Class) -> float:
    return c.bag.total() + c.k * c.vocabulary


SCORE = Choice[Callable[[Scores], Scores]](
    "score",
    {
        "joint": Option("log P(c) + Σ log P(w | c)", same),
        "posterior": Option("normalised over the classes", _log_posterior),
        "probability": Option("P(c | document), as from predict_proba", _log_posterior),
    },
)
BASE = base("base", "e", only_if=lambda chosen: chosen["score"] != "probability")
# Each step says whether an unknown word counts, and by how many words it enlarges the vocabulary.
UNKNOWN = Choice(
    "unknown",
    {
        "ignored": Option("words outside the vocabulary are left out", (False, 0)),
        "smoothed": Option("they count as unseen words", (True, 0)),
        "extra-word": Option("they count as one more word of the vocabulary", (True, 1)),
    },
)
FEATURES = Choice[Callable[[Document], Document]](
    "features",
    {
        "counts": Option("every token counts", same),
        "binary": Option("each word counts once in a document", distinct),
    },
)
PRIOR = Choice[Callable[[Class], float]](
    "prior",
    {
        "documents": Option("each class's share of the documents", _share),
        "smoothed": Option(
            "k is added to each class's count of documents too, as in Spark",
            lambda c: (c.documents + c.k) / (c.all_documents + c.k * c.classes),
        ),
        "uniform": Option(
            "every class has the same, as with scikit-learn's fit_prior=False",
            lambda c: 1 / c.classes,
            was=["wrong-prior"],
        ),
    },
)


@dataclass(frozen=True)
class Steps(Record):
    features: Callable[[Document], Document] = same
    keeps_unknown: bool = False
    extra_words: int = 0
    prior: Callable[[Class], float] = _share
    total: Callable[[Class], float] = _total
    joint: Callable[[float], float] = same
    score: Callable[[Scores], Scores] = same
    log: Log | None = math.log  # None for probabilities


def steps(chosen: Conventions) -> Steps:
    keeps_unknown, extra_words = UNKNOWN.of(chosen)
    return Steps(
        features=FEATURES.of(chosen),
        keeps_unknown=keeps_unknown,
        extra_words=extra_words,
        prior=PRIOR.of(chosen),
        score=SCORE.of(chosen),
        log=BASE.of(chosen) if BASE.only_if(chosen) else None,
    )


def variant(
    steps: Steps, documents: Sequence[Document], labels: Sequence[str], query: Document, k: float
) -> Scores:
    """The reference's scores, with its prior and its denominator exchanged for others."""
    documents, query = list(map(steps.features, documents)), steps.features(query)
    vocabulary = set().union(*documents)
    known = sum(w in vocabulary for w in query)
    unknown = len(query) - known if steps.keeps_unknown else 0
    scores = naive_bayes(documents, labels, query, k)
    for label, c in _classes(documents, labels, len(vocabulary), k).items():
        total = steps.total(c._replace(vocabulary=c.vocabulary + steps.extra_words))
        change = math.log(steps.prior(c) / _share(c))
        change += known * math.log(_total(c) / total) + unknown * math.log(k / total)
        scores[label] = steps.joint(scores[label] + change)
    return {label: _reported(steps, x) for label, x in steps.score(scores).items()}


def _classes(
    documents: Sequence[Document], labels: Sequence[str], vocabulary: int, k: float
) -> dict[str, Class]:
    sizes, tokens = Counter(labels), sum(map(len, documents))
    bags: dict[str, Counter[str]] = {label: Counter() for label in sizes}
    for document, label in zip(documents, labels):
        bags[label].update(document)
    return {
        label: Class(bag, sizes[label], len(labels), tokens, len(bags), vocabulary, k)
        for label, bag in bags.items()
    }


def _reported(steps: Steps, nats: float) -> float:
    return nats * steps.log(math.e) if steps.log else math.exp(nats)


def model(
    steps: Steps,
    formula: Callable[[Sequence[Document], Sequence[str], Document, float], Scores],
    documents: Sequence[Document],
    labels: Sequence[str],
    query: Document,
    k: float,
) -> Expected:
    tokens = sum(map(len, documents)) + len(documents)
    return Expected(formula(documents, labels, query, k), bound(len(query), tokens, k))


def bound(words: int, tokens: int, k: float) -> float:
    """The roundings in a sum of logarithms: one for each word of the query, and the prior's."""
    # No probability is below k / (tokens + k·|V|). Its logarithm may be taken as a difference.
    largest = math.log((1 + k) * (1 + tokens) / min(k, 1))
    # Each addition rounds a sum of up to all of them. A posterior subtracts two such, in bits.
    return 3 * (words + 4) * (words / 2 + 4) * largest
