"""The corpora that a tf-idf is asked about."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from vsem_ref.catalogue.counts import tokens
from vsem_ref.catalogue.shared import draws, sizes
from vsem_ref.catalogue.tfidf.conventions import FIRST_LOST_LENGTH
from vsem_ref.formulas.counts import Document
from vsem_ref.oracle.definition import Axis, Crossing, Group, Shape, Values

Documents = list[list[str]]
HIGHEST_GRADE = 5  # the highest count in a graded corpus


def groups() -> Iterator[Group]:
    telling = [
        "aa aa aa bb cc/aa bb bb/aa dd/aa",
        "aa aa aa aa aa bbb cc cc/aa bbb/aa dd dd dd/ee/aa cc ff/aa/ee ee gg",
        "aa aa bb/cc/cc bb/dd/cc",
        "aa aa aa aa aa bb bb bb cc dd dd/dd ee/ff/gg/hh/ii/jj",
    ]
    forms = [*map(_corpus, telling), draws.corpus(Random(5), 8)]
    yield _group("forms", "which tf, idf and normalisation it uses", forms)
    plain = ["aa bb/aa cc/dd", "aa aa bb/bb cc/dd", "aa bb bb/aa cc/aa dd/ee", "aa aa/bb"]
    yield _group("plain", "a wrong formula", list(map(_corpus, plain)))
    yield _group("graded", "tf and idf, each alone", [graded(n) for n in (5, 7, 12)])
    random = Random(0)
    mixed = [varied(random, n) for n in (3, 4, 5, 6, 8, 11) for _ in range(2)]
    yield _group("varied", "documents of many lengths, with terms of every df", mixed)
    yield _group(
        "byte",
        "the first length that one byte does not hold",
        [[["aa"] * (FIRST_LOST_LENGTH - 3) + ["bb", "bb", "cc"], ["bb", "dd"], ["ee"]]],
    )
    empty = ["aa bb//bb cc", "/aa aa bb/cc", "aa/bb bb cc/cc/", "aa aa bb///cc/bb dd"]
    empty += ["aa/", "/aa bb", "/"]
    yield _group("empty", "empty documents", list(map(_corpus, empty)))
    equal = ["aa", "aa aa bb", "aa bb/aa bb bb", "aa bb/cc/aa bb", "aa/aa/aa bb/cc dd/cc dd"]
    yield _group("equal", "single documents, and repeated ones", list(map(_corpus, equal)))
    short = [[], ["aa"], ["bb"], ["aa", "aa"], ["aa", "bb"], ["bb", "aa", "bb"]]
    yield Group(
        "tiny",
        "every small corpus: empty, equal and single documents",
        ([list(corpus)] for n in (1, 2, 3) for corpus in product(short, repeat=n)),
        large=True,
    )
    reserved = [[[word, word, "aa"], ["bb"], ["aa"]] for word in draws.WORDS]
    yield _group("reserved", "a token that a language treats as its own", reserved)
    alike = ["cat cats/cats/concatenate/dog", "internationalisation/internationalisations/dog"]
    yield _group("alike", "tokens matched by part", list(map(_corpus, alike)))
    yield Group("many", "a df above 255, and a cap on the vocabulary", _many(), large=True)
    counts = (100, 127, 130, 255, 260, 2048, 1000, 2051)
    yield Group("long", "counts that outgrow 8 bits or float16", map(_long, counts), large=True)
    yield Group("longest", "counts that outgrow 16 bits", map(_long, (7777, 70001)), large=True)


def _group(name: str, purpose: str, corpora: Sequence[Documents]) -> Group:
    return Group(name, purpose, [[corpus] for corpus in corpora])


def _corpus(text: str) -> Documents:
    return [document.split() for document in text.split("/")]


def _many() -> Iterator[Values]:
    vocabulary = draws.words(1200)
    yield [[["aa", vocabulary[i % 7]] if i else ["bb"] for i in range(300)]]
    yield [[vocabulary[i : i + 90] for i in range(0, 1200, 60)]]


def _long(count: int) -> Values:
    return [[["aa"] * count + ["bb"], ["bb"], ["cc"]]]


def graded(n: int) -> Documents:
    """n documents. The first has a term of each df below n, and at df = 2 one of each count."""
    words = iter(tokens.made_up(2 * n + HIGHEST_GRADE))
    documents = [[next(words)] for _ in range(n)]
    for df in range(2, n):
        word = next(words)
        for document in documents[:df]:
            document.append(word)
    for count in range(2, HIGHEST_GRADE + 1):
        word = next(words)
        documents[0] += [word] * count
        documents[1] += [word] * (1 + count % 3)
    return documents


def varied(random: Random, n: int) -> Documents:
    """n documents, with counts and dfs that a graded corpus has too."""
    documents = [[word] for word in tokens.made_up(n)]
    for word in "aa", "bb", "cc", "dd", "ee", "ff", "gg":
        for document in random.sample(documents, random.randint(1, n - 1)):
            document += [word] * random.choice((1, 1, 1, 2, 2, 3, 4, HIGHEST_GRADE))
    for document in documents:
        random.shuffle(document)
    return documents


def draw(random: Random, size: int) -> Values:
    return [draws.corpus(random, size)]


def _many_documents(random: Random, n: int) -> Values:
    """One term is in nearly all, so that df grows too. Each end has a term of its own."""
    documents = [["aa", word] for word in random.choices(["aa", *tokens.made_up(6)], k=n)]
    documents[0], documents[-1] = ["bb", "cc"], ["cc", "dd", "dd"]
    return [documents]


def _long_document(random: Random, length: int) -> Values:
    """Its first and last tokens occur nowhere else in it, so that a cut shows at any precision."""
    middle = random.choices(("aa", "bb", "cc"), (8, 3, 1), k=length - 2)
    return [[["bb", "ff"], ["dd", *middle, "ee"], ["gg"]]]


def _many_terms(random: Random, count: int) -> Values:
    """The terms are dealt out to a few documents, and the rest hold some of them again."""
    words = tokens.made_up(count)
    random.shuffle(words)
    hands = [words[start::4] for start in range(4)]
    return [[*hands, [words[0], words[-1], words[-1]]]]


# Textbook code takes time in the square of each of these sizes. So past a thousand there is only
# one size beyond each power of two, and the one count beyond 16 bits is in the group `longest`.
AXES = [
    Axis(
        "documents",
        sizes.length_of("documents"),
        _many_documents,
        [*sizes.ladder(513, start=2), 1000, 1025, 2049, 4097, 10_000],
    ),
    Axis(
        "tokens in a document",
        sizes.width_of("documents"),
        _long_document,
        [*sizes.ladder(1025, every=3, start=3), 2049, 4097, 8193, 20_000],
        small=FIRST_LOST_LENGTH,
        reach=70_002,
    ),
    Axis(
        "distinct terms",
        lambda args: len(tokens.vocabulary(args["documents"])),
        _many_terms,
        [*sizes.ladder(257, every=4, start=4), 1025, 4097, 12_000],
        small=32,
    ),
]


def _like_prose(random: Random, shape: Shape) -> Values:
    """One term is in every document."""
    return [[[*document, "aa"] for document in tokens.corpus(random, *shape)]]


def _with_gaps(random: Random, shape: Shape) -> Values:
    (count,) = shape
    return [tokens.with_gaps(random, count, length=3, types=7)]


def _work(shape: Shape) -> float:
    """In tokens. Textbook code also fills a dense table."""
    count, length, terms = shape
    return count * (length + terms / 30)


_CROSSED = {
    "documents": (5, 139, 1103, 3001),
    "tokens in a document": (3, 139, 4219),
    "terms to draw from": (7, 139, 601, 4219),
}
CROSSINGS = [
    Crossing("crossed", "text like prose", _like_prose, _CROSSED, 42_000, _work),
    Crossing("gaps", "empty documents among others", _with_gaps, {"documents": (7, 139, 4219)}),
]


def edge(documents: Sequence[Document]) -> list[str]:
    found = [] if all(documents) else ["empty documents"]
    everywhere = tokens.vocabulary(documents).intersection(*documents)
    if any(document and everywhere.issuperset(document) for document in documents):
        found.append("documents whose terms are all in every document")
    if any(tokens.INHERITED in document for document in documents):
        found.append(f"the token {tokens.INHERITED!r}")
    return found


def traits(documents: Sequence[Document]) -> Mapping[str, bool]:
    return {
        "a term is in every document": bool(tokens.vocabulary(documents).intersection(*documents)),
        "a term occurs twice in a document": any(len(set(d)) < len(d) for d in documents),
    }


def realistic() -> Iterator[Values]:
    """Paragraphs with an empty one among them; and a few that all hold the commonest words."""
    random = Random(0)
    yield [tokens.like_prose(random, 2000, [*random.choices(range(20, 200), k=40), 0])]
    yield [tokens.like_prose(random, 2000, [100] * 10)]
