"""Garg's bias in each decade of the State of the Union. It also draws spec/pictures/decades.png."""

import re
import warnings
from collections import Counter
from functools import partial
from itertools import chain, pairwise
from random import Random
from statistics import correlation

from tests.data import ROOT, real
from tests.tools.experiments.corpora import paragraphs
from vsem_ref.cli.shared import table
from vsem_ref.teaching import pictures
from vsem_ref.workflows.data.corpus import Corpus
from vsem_ref.workflows.data.decades import Period, Settings, history

PAIRS = "she:he,her:his,woman:man,women:men"
# The first three are the lectures'. The others are our choice, since those are so rare here.
COMPETENCE = "smart,wise,brilliant,intelligent,able,capable,thoughtful,prudent,competent,skilled"
FAMILY = "family,families,child,children,home,homes"
RANDOM_LISTS = 10


def measure(corpus, words, years):
    return history(corpus, words, PAIRS, Settings(years=years), watch=lambda done: None)


def report(corpus, words, years):
    found = measure(corpus, words, years)
    middles = [period.middle for period in found.periods]
    trend = correlation(middles, [period.bias - period.chance for period in found.periods])
    print(f"\n{words}\n{table([Period._fields, *found.periods])}")
    print(f"correlation of bias − chance with the year: {trend:.2f}", flush=True)
    return found


def random_lists(corpus, years):
    """A control: lists of ten words, drawn from those that occur 50 to 500 times."""
    counts = Counter(chain.from_iterable(corpus.documents()))
    usual = [w for w, n in counts.items() if 50 <= n <= 500 and w not in re.split("[:,]", PAIRS)]
    lists = [",".join(Random(seed).sample(usual, 10)) for seed in range(RANDOM_LISTS)]
    leans = Counter(p.leans_to for words in lists for p in measure(corpus, words, years).periods)
    print(f"random lists, in periods of {years} years: {dict(leans)}", flush=True)


def describe(first, last):
    text = paragraphs(first, last)
    counts = Counter(chain.from_iterable(text))
    shown = "she", "her", "he", "his", "smart", "wise", "brilliant"
    print(f"{first} to {last}: {counts.total():,} tokens;", *(f"{w} {counts[w]}" for w in shown))
    after = Counter(b for line in text for a, b in pairwise(line) if a == "her")
    print("  after her:", *dict(after.most_common(10)))


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # Each table shows which periods were left out.
    addresses = Corpus.read(str(real("sotu")))
    describe(1790, 1899), describe(1900, 1979), describe(1980, 2026)
    by_decade = report(addresses, COMPETENCE, years=10)
    pictures.save(partial(pictures.decades, by_decade), ROOT / "spec/pictures/decades.png", "png")
    report(addresses, FAMILY, years=10)
    report(addresses, COMPETENCE, years=50), report(addresses, FAMILY, years=50)
    random_lists(addresses, years=50)
