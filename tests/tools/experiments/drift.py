"""How far energy and intelligence moved in the State of the Union, beside two controls."""

import math
import time
from collections import Counter
from itertools import chain
from random import Random
from statistics import median

from tests.tools.experiments.corpora import paragraphs
from vsem_ref.formulas.drift import drift
from vsem_ref.formulas.neighbours import neighbours
from vsem_ref.formulas.vectors import sparse_cosine
from vsem_ref.workflows.spaces import ppmi_rows, reduced

MIN_COUNT, WINDOW, ALPHA, DIMENSION = 20, 4, 0.75, 20
WATCHED = "energy", "intelligence"


def report(moved, counts, start):
    print(f"  median {median(moved.values()):.2f}, after {time.process_time() - start:.0f} s")
    for word in WATCHED:
        unlike = {w: sum(abs(math.log(n[w] / n[word])) for n in counts) for w in moved if w != word}
        beaten = sum(moved[peer] < moved[word] for peer in sorted(unlike, key=unlike.get)[:100])
        print(f"  {word}: {moved[word]:.2f}, more than {beaten} of 100 words of like frequency")


def compare(title, *periods):
    start = time.process_time()
    counts = [Counter(chain(*period)) for period in periods]
    words = [w for w in counts[0] if all(count[w] >= MIN_COUNT for count in counts)]
    tables = [ppmi_rows(period, words, WINDOW, ALPHA) for period in periods]
    print(f"{title}: {len(words)} words\nPPMI rows, which need no alignment")
    report({w: 1 - sparse_cosine(tables[0][w], tables[1][w]) for w in words}, counts, start)
    print("aligned SVD vectors")
    spaces = [reduced(table, DIMENSION) for table in tables]
    report(drift(*spaces), counts, start)
    for word in WATCHED:
        for space in spaces:
            print(f"  near {word}:", *dict(neighbours(space, word, 5)), flush=True)


def halves(sentences):
    shuffled = Random(0).sample(sentences, len(sentences))
    return shuffled[::2], shuffled[1::2]


if __name__ == "__main__":
    before, after = paragraphs(last=1899), paragraphs(first=1946)
    compare("before 1900 against after 1945", before, after)
    compare("halves of before 1900", *halves(before))
    compare("halves of after 1945", *halves(after))
