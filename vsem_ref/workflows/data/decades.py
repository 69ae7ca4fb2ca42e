"""Garg and others' measure of a bias, in each decade of a dated corpus.

A word's vector in a decade is its row of PPMI there. Even without any bias the measure is not 0,
because the rows of a rare word such as `she` and a frequent one such as `he` differ in their noise.
To see what chance gives, the uses of each pair's two words are shuffled between them.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from random import Random
from statistics import fmean
from typing import NamedTuple

from vsem_ref.files.notices import notice
from vsem_ref.formulas.bias import relative_norm_distance
from vsem_ref.formulas.counts import Document, Table, context
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.workflows.data import spaces
from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.effort import Watcher
from vsem_ref.workflows.data.lookup import Lexicon

Pair = Sequence[str]
Use = list[str]  # a word's contexts in one line

SHUFFLES = 99  # So an unbiased decade falls outside all of them one time in fifty.
OTHERS = ""  # the row of all the words that are not measured; no token is empty
_YEAR = re.compile(r"(?:^|[/\\])([0-9]{4})(?![0-9])")


class Settings(NamedTuple):
    years: int = 10
    window: int = 4
    min_count: int = 5


class Period(NamedTuple):
    years: str  # such as 1950-1959
    words: int  # how many of them, and of the pairs, were frequent enough
    pairs: int
    bias: float  # above 0 is nearer to the pairs' second words
    chance: float  # its mean in the shuffles
    lowest: float
    highest: float
    leans_to: str

    @property
    def middle(self) -> float:
        first, last = map(int, self.years.split("-"))
        return (first + last + 1) / 2


class History(NamedTuple):
    words: list[str]
    sides: Pair
    periods: list[Period]


def history(
    corpus: Corpus, targets: str, pairs: str, settings: Settings, watch: Watcher
) -> History:
    periods = _by_period(corpus, settings.years)
    lexicon = Lexicon(dict.fromkeys(chain.from_iterable(chain.from_iterable(periods.values()))))
    words, defining = list(dict.fromkeys(lexicon.words(targets))), lexicon.pairs(pairs)
    for word, times in Counter(chain(words, *defining)).items():
        if times > 1:
            raise ValueError(f"{word!r} is named twice among the words and the pairs")
    measured, skipped = [], []
    for done, (start, sentences) in enumerate(periods.items(), 1):
        if period := _measure(start, sentences, words, defining, settings):
            measured.append(period)
        else:
            skipped.append(str(start))
        watch(done / len(periods))
    cause = f"none of the words, or no whole pair, reaches --min-count {settings.min_count}"
    if not measured:
        raise ValueError(f"in each period, {cause}; lower it, or raise --years")
    if skipped:
        notice(f"{cause} in the periods from {', '.join(skipped)}, which are left out")
    return History(words, defining[0], measured)


def _by_period(corpus: Corpus, years: int) -> dict[int, list[Document]]:
    """The sentences of each period, by its first year."""
    starts = {name: _year(name) // years * years for name in corpus.texts}
    periods: defaultdict[int, list[Document]] = defaultdict(list)
    for name in sorted(starts, key=starts.__getitem__):
        periods[starts[name]] += corpus.sentences_of(name)
    return periods


def _year(name: str) -> int:
    found = set(_YEAR.findall(name))
    if len(found) != 1:
        raise ValueError(
            f"{name} has {'several years' if found else 'no year'}: the corpus must be a folder,"
            " where each file's name or its folder's starts with one, as in 1950-truman.txt"
        )
    return int(found.pop())


def _measure(
    start: int,
    sentences: Sequence[Document],
    words: Sequence[str],
    pairs: Sequence[Pair],
    settings: Settings,
) -> Period | None:
    counts = Counter(chain.from_iterable(sentences))
    known = {word for word, count in counts.items() if count >= settings.min_count}
    sides = pairs[0]
    uses, others = _uses(
        sentences, known.intersection(chain(words, *pairs)), known, settings.window
    )
    words = [word for word in words if word in uses]
    pairs = [pair for pair in pairs if all(word in uses for word in pair)]
    if not words or not pairs:
        return None
    random = Random(start)
    bias = _bias(_ppmi(uses, others), words, pairs)
    by_chance = [
        _bias(_ppmi(_shuffled(uses, pairs, random), others), words, pairs) for _ in range(SHUFFLES)
    ]
    lowest, highest = min(by_chance), max(by_chance)
    leans_to = "neither"
    if not lowest <= bias <= highest:
        leans_to = sides[0] if bias < lowest else sides[1]
    years = f"{start}-{start + settings.years - 1}"
    return Period(years, len(words), len(pairs), bias, fmean(by_chance), lowest, highest, leans_to)


def _uses(
    sentences: Sequence[Document], measured: set[str], contexts: set[str], window: int
) -> tuple[dict[str, list[Use]], Counter[str]]:
    """The uses of the measured words, and the counts of all the other words' contexts together."""
    uses: defaultdict[str, list[Use]] = defaultdict(list)
    others = Counter[str]()
    for sentence in sentences:
        company: defaultdict[str, Use] = defaultdict(list)
        for position, word in enumerate(sentence):
            if word in contexts:
                near = filter(contexts.__contains__, context(sentence, position, window))
                company[word if word in measured else OTHERS] += near
        others.update(company.pop(OTHERS, []))
        for word, use in company.items():
            if use:
                uses[word].append(use)
    return dict(uses), others


def _shuffled(
    uses: Mapping[str, list[Use]], pairs: Sequence[Pair], random: Random
) -> dict[str, list[Use]]:
    """Each word of a pair keeps its number of lines, and draws them from those of both."""
    shuffled = dict(uses)
    for first, second in sorted(map(sorted, pairs)):  # The order of a list must not matter.
        pool, share = uses[first] + uses[second], len(uses[first])
        random.shuffle(pool)
        shuffled[first], shuffled[second] = pool[:share], pool[share:]
    return shuffled


def _ppmi(uses: Mapping[str, list[Use]], others: Counter[str]) -> Table:
    """PMI needs only the column sums of the other words, so one row can stand for them all."""
    counts = {word: Counter(chain.from_iterable(lines)) for word, lines in uses.items()}
    return sparse_ppmi(counts | {OTHERS: others}, spaces.ALPHA)


def _bias(rows: Table, words: Sequence[str], pairs: Sequence[Pair]) -> float:
    """The relative norm distance, as a mean over the words."""
    groups = [words, *zip(*pairs)]
    columns = list(dict.fromkeys(c for group in groups for word in group for c in rows[word]))
    targets, first, second = (
        [[rows[word].get(c, 0.0) for c in columns] for word in group] for group in groups
    )
    return relative_norm_distance(targets, first, second) / len(words)
