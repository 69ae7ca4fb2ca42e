"""The two tables underneath everything: terms in documents, and words beside words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, compress
from typing import TypeVar

from vsem_ref.formulas import checks

Token = TypeVar("Token")  # a word, or its row number
Document = Sequence[str]  # tokens; a sentence is a short document
Table = Mapping[str, Mapping[str, float]]  # sparse rows: an absent cell means 0


def term_counts(documents: Sequence[Document]) -> list[Counter[str]]:
    """The term-document matrix, as one bag of words for each document.

    >>> term_counts([["fool", "wit", "fool"], ["battle"]])
    [Counter({'fool': 2, 'wit': 1}), Counter({'battle': 1})]
    """
    checks.texts("documents", documents)
    return [Counter(document) for document in documents]


def document_frequencies(bags: Iterable[Iterable[Token]]) -> Counter[Token]:
    """df: the number of bags of words that hold each term, however often they do.

    >>> document_frequencies([{"fool": 2, "wit": 1}, {"fool": 5}])
    Counter({'fool': 2, 'wit': 1})
    """
    return Counter(chain.from_iterable(map(_held, bags)))


def _held(bag: Iterable[Token]) -> Iterable[Token]:
    """Each term of a bag or a list, once. A term with a count of 0 is not held."""
    return compress(bag, bag.values()) if isinstance(bag, Mapping) else dict.fromkeys(bag)


def context(sentence: Sequence[Token], position: int, window: int) -> list[Token]:
    """The tokens at the other positions within ±window.

    >>> context(["a", "b", "c", "d", "e"], position=1, window=2)
    ['a', 'c', 'd']
    """
    start = max(0, position - window)
    return [*sentence[start:position], *sentence[position + 1 : position + 1 + window]]


def cooccurrence(sentences: Sequence[Document], window: int) -> dict[str, dict[str, int]]:
    """The term-context matrix: how often each word has each other within ±window.

    Windows stop at the ends of a sentence. A word can be its own context.

    >>> cooccurrence([["to", "be", "to"]], window=2)
    {'to': {'be': 2, 'to': 2}, 'be': {'to': 2}}
    """
    checks.texts("sentences", sentences)
    window = checks.integer("window", window, least=1)
    company: defaultdict[str, list[str]] = defaultdict(list)  # all that each word is seen with
    for sentence in sentences:
        for position, word in enumerate(sentence):
            company[word] += context(sentence, position, window)
    return {word: dict(Counter(contexts)) for word, contexts in company.items() if contexts}
