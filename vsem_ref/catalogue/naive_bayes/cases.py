"""The labelled corpora and the queries that Naive Bayes is asked about."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice, product
from random import Random

from vsem_ref.catalogue.counts import tokens
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.formulas.counts import Document
from vsem_ref.oracle.definition import Args, Axis, Crossing, Group, Shape, Values

SMALL = 24  # tokens, as the small draws have
_TRAINING = [["aa", "aa", "bb"], ["aa"], ["cc", "bb"]], ["pos", "pos", "neg"]


def groups() -> Iterator[Group]:
    queries = [[], ["aa"], ["cc", "cc"], ["aa", "constructor"], ["cc", "aa"] * 400]
    yield Group(
        "plain",
        "the prior, smoothing, unknown words, and a product that underflows",
        [(*_TRAINING, query, k) for query, k in product(queries, (1.0, 0.5))],
    )
    with_empty = [["aa", "bb"], [], ["cc", "bb"]]
    yield Group(
        "empty",
        "an empty document, which still counts towards its class's prior",
        [(with_empty, ["pos", label, "neg"], ["aa", "bb"], 1.0) for label in ("pos", "mixed")],
    )


def draw(random: Random, size: int) -> Values:
    corpus = draws.corpus(random, size)
    labels = [random.choice(["pos", "neg", "pos", "mixed"]) for _ in corpus]
    query = draws.text(random, draws.words(3 * size), random.randint(1, 3 * size))
    return corpus, labels, query, random.choice([1.0, 1.0, 0.5])


def _many_documents(random: Random, count: int) -> Values:
    """One word is so common that 10,000 documents take its count past 16 bits."""
    documents = [[random.choice(["bb", "cc"]), *["aa"] * 8] for _ in range(count - 2)]
    labels = random.choices(["pos", "neg"], weights=(9, 1), k=count - 2)
    return [["dd"], *documents, ["ee"]], ["pos", *labels, "neg"], ["aa", "bb", "dd", "ee"], 1.0


def _long_document(random: Random, length: int) -> Values:
    document = [*random.choices(["aa", "bb"], k=length - 1), "cc"]
    return [document, ["bb"]], ["pos", "neg"], ["aa", "cc"], 1.0


def _long_query(random: Random, length: int) -> Values:
    return *_TRAINING, random.choices(["aa", "bb", "cc"], k=length), 1.0


def _many_words(random: Random, count: int) -> Values:
    words = draws.words(count)
    documents = [words[i : i + SMALL] for i in range(0, count, SMALL)]
    labels = random.choices(["pos", "neg"], k=len(documents) - 1)
    query = [words[0], random.choice(words), words[-1]]
    return [[words[0]], *documents], ["neg", *labels, "pos"], query, 1.0


def _many_classes(random: Random, count: int) -> Values:
    documents = [random.choices(["aa", "bb", "cc"], k=3) for _ in range(count)]
    return documents, draws.words(count), ["aa", "bb", "aa"], 1.0


def _vocabulary(args: Args) -> int:
    return len(set().union(*args["documents"]))


# From 400 to 900 tokens, a product of probabilities has lost some digits and not yet all. No fault
# could predict which, so no query is of that length.
_LENGTHS = [1, 2, 8, 16, 25, 32, 33, 64, 129, 257, 1025, 8200]
AXES = [
    Axis("classes", lambda args: len(set(args["labels"])), _many_classes, [2, 3, 8, 17, 300]),
    Axis("documents", sizes.length_of("documents"), _many_documents, [2, 17, 64, 257, 10_001]),
    Axis("tokens in a document", sizes.width_of("documents"), _long_document, _LENGTHS, SMALL),
    Axis("tokens in the query", sizes.length_of("query"), _long_query, _LENGTHS, SMALL),
    # Textbook code counts each word in each class's text, so it can take no more.
    Axis("words", _vocabulary, _many_words, [1, 17, 64, 257, 10_001]),
]


def _like_prose(random: Random, shape: Shape) -> Values:
    """The query is as long as a document."""
    classes, count, length, types = shape
    query, *documents = tokens.corpus(random, count + 1, length, types)
    return documents, list(islice(cycle(draws.words(classes)), count)), query, 1.0


def _work(shape: Shape) -> float:
    classes, count, length, types = shape
    return count * length + classes * types


_CROSSED = {
    "classes": (2, 19),
    "documents": (23, 1103),
    "tokens in a document": (5, 601),
    "words to draw from": (7, 601),
}
CROSSINGS = [Crossing("crossed", "text like prose", _like_prose, _CROSSED, 26_000, _work)]


def ordinary(
    documents: Sequence[Document], labels: Sequence[str], query: Document, k: float
) -> bool:
    return any(documents) and len(set(labels)) > 1 and 0.01 <= k <= 10


def edge(documents: Sequence[Document], labels: Sequence[str], query: Document, k: float) -> str:
    return "" if all([*documents, query]) else "empty documents"


def traits(
    documents: Sequence[Document], labels: Sequence[str], query: Document, k: float
) -> dict[str, bool]:
    return {
        "the query has an unknown word": not set(query) <= set().union(*documents),
        "there are more than two classes": len(set(labels)) > 2,
    }


def realistic() -> Iterator[Values]:
    """Short reviews in two classes of unequal size, each with a taste for some words."""
    random, words = Random(0), draws.words(400)
    tastes = {"pos": words, "neg": [*words[:5], *random.sample(words[5:40], 35), *words[40:]]}
    labels = ["pos", "pos", "neg"] * 10
    documents = [draws.text(random, tastes[label], 15) for label in labels]
    for label in labels[:20]:
        yield documents, labels, draws.text(random, tastes[label], 15), 1.0
