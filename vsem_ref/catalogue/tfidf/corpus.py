"""What a weight may depend on besides its own count: the corpus, and the document."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, cast

from vsem_ref.formulas.counts import Document, document_frequencies
from vsem_ref.formulas.text import ngrams

Term = Hashable  # a word, or its column number
Counts = Mapping[Term, float]  # a bag of words. Its counts are above 0, and may be fractions.
Weights = dict[Term, float]


def bags_of(documents: Sequence[Document]) -> list[Counts]:
    return cast(list[Counts], list(map(Counter, documents)))


def with_ngrams(documents: Sequence[Document], longest: int) -> Sequence[Document]:
    """Each run of up to so many words becomes a term, with spaces between the words."""
    if longest == 1:
        return documents
    lengths = range(1, longest + 1)
    return [[" ".join(run) for n in lengths for run in ngrams(words, n)] for words in documents]


def characters(counts: Counts) -> float:
    """The length of a text with a space after each token."""
    return sum((len(str(term)) + 1) * count for term, count in counts.items())


class Corpus:
    """Totals over some bags. Each is gathered once, and only if a formula uses it."""

    def __init__(self, bags: Sequence[Counts], size: int = 0) -> None:
        self.bags = bags
        self.size = size or len(bags)  # N. Empty documents need not all be listed.
        self.df: Counts = document_frequencies(bags)

    @cached_property
    def nonempty(self) -> int:
        return sum(map(bool, self.bags))

    @cached_property
    def tokens(self) -> float:
        return sum(sum(bag.values()) for bag in self.bags)

    @cached_property
    def cells(self) -> int:
        """The sum of each document's number of distinct terms."""
        return sum(map(len, self.bags))

    @cached_property
    def occurrences(self) -> Counts:
        total: Counter[Term] = Counter()
        for bag in self.bags:
            total.update(bag)
        return total

    @cached_property
    def characters(self) -> float:
        return characters(self.occurrences)


class Bag(NamedTuple):
    """One document, beside the corpus against which it is weighed."""

    counts: Counts
    length: float  # in tokens
    most: float  # the highest count
    corpus: Corpus
    documents: int  # that the corpus's means are taken over

    def mean(self, total: float) -> float:
        return total / self.documents
