"""Telling tf and idf apart in some answers, whatever the other part and the normalisation are.

Within one document, terms of equal df weigh in proportion to their tfs, and terms of equal count
in proportion to their idfs.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from vsem_ref.catalogue.tfidf.corpus import Corpus, Counts, Term, Weights, bags_of
from vsem_ref.catalogue.tfidf.model import Factors, Steps, Weighting
from vsem_ref.oracle.definition import Trial
from vsem_ref.oracle.definition.values import keyed, listed, number


class Sample(NamedTuple):
    """One document, and the weight that each of its terms was given."""

    corpus: Corpus
    counts: Counts
    weights: Weights

    def count_of(self, term: Term) -> float:
        return self.counts[term]

    def df_of(self, term: Term) -> float:
        return self.corpus.df[term]

    def factors(self, steps: Steps) -> Factors:
        return Weighting(steps, self.corpus).factors(self.counts)


def samples_of(trial: Trial) -> list[Sample]:
    """Raises a Mismatch if the answer is not a row of numbers for each document."""
    corpus = Corpus(bags_of(trial.case.args["documents"]))
    rows = map(keyed, listed(trial.answer, len(corpus.bags)))
    return [
        Sample(corpus, bag, {term: number(row.get(term, 0)) for term in bag})
        for bag, row in zip(corpus.bags, rows)
    ]


class Part(NamedTuple):
    """tf or idf."""

    varied: Callable[[Sample, Term], float]
    held: Callable[[Sample, Term], float]
    values: Callable[[Factors], list[float]]

    def groups(self, sample: Sample) -> Iterator[list[Term]]:
        """Sets of terms whose weights differ by this part alone, and are not all 0."""
        alike = defaultdict(list)
        for term in sample.weights:
            alike[self.held(sample, term)].append(term)
        for terms in alike.values():
            is_varied = len({self.varied(sample, term) for term in terms}) > 1
            if is_varied and any(sample.weights[term] for term in terms):
                yield terms

    def telling(self, samples: Iterable[Sample]) -> list[Sample]:
        """Those that show its shape, the richest first."""
        richness = [(sum(map(len, self.groups(sample))), sample) for sample in samples]
        richness.sort(key=lambda pair: pair[0], reverse=True)
        return [sample for terms, sample in richness if terms]

    def fits(self, steps: Steps, telling: Sequence[Sample], close: float) -> bool:
        for sample in telling:
            factors = sample.factors(steps)
            values = dict(zip(factors.terms, self.values(factors)))
            for terms in self.groups(sample):
                expected = [values[term] for term in terms]
                if not factor(expected, [sample.weights[term] for term in terms], close):
                    return False
        return bool(telling)


TF = Part(varied=Sample.count_of, held=Sample.df_of, values=lambda factors: factors.tfs)
IDF = Part(varied=Sample.df_of, held=Sample.count_of, values=lambda factors: factors.idfs)


def factor(expected: Sequence[float], actual: Sequence[float], close: float) -> float | None:
    """What turns the first numbers into the second, to within a share of the largest."""
    pairs = list(zip(expected, actual))
    pivot, largest = max(pairs, key=lambda pair: abs(pair[1]))
    if not pivot:
        return None
    ratio = largest / pivot
    return ratio if all(abs(ratio * x - y) <= close * abs(largest) for x, y in pairs) else None
