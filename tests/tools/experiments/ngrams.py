"""How the n-grams of the plays multiply."""

from collections import Counter

from tests.tools.experiments.corpora import plays
from vsem_ref import ngrams

if __name__ == "__main__":
    words = len(set().union(*plays().values()))
    for n in 1, 2, 3, 4:
        counts = Counter(gram for play in plays().values() for gram in ngrams(play, n))
        once = sum(count == 1 for count in counts.values()) / len(counts)
        print(f"n = {n}: {words**n:.1e} possible, {len(counts):,} seen, {once:.0%} of those once")
