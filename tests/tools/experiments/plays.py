"""Do comedies look like comedies, and do stop words fall away under PPMI?"""

import heapq
from collections import Counter
from itertools import chain, combinations
from statistics import fmean, median

from tests.tools.experiments.corpora import plays
from vsem_ref import cooccurrence, tfidf
from vsem_ref.formulas.counts import term_counts
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.tfidf import raw_tf
from vsem_ref.formulas.vectors import sparse_cosine

HISTORIES = ("henry", "richard", "king-john")  # how the names of the files start
COMEDIES = ("alls", "as-you", "comedy", "loves", "measure", "merchant", "merry", "midsummer")
COMEDIES += ("much", "taming", "tempest", "twelfth", "two", "winters")


def genres(weighting):
    """The mean cosine within the comedies, within the histories and across; and the strays."""
    rows = dict(zip(plays(), weighting(list(plays().values()))))
    history = {p: p.startswith(HISTORIES) for p in rows if p.startswith(HISTORIES + COMEDIES)}
    near, kinds = {play: {} for play in history}, [[], [], []]
    for a, b in combinations(history, 2):
        near[a][b] = near[b][a] = sparse_cosine(rows[a], rows[b])
        kinds[history[a] if history[a] == history[b] else 2].append(near[a][b])
    strays = [p for p, others in near.items() if history[max(others, key=others.get)] != history[p]]
    return list(map(fmean, kinds)), strays


def strongest(row):
    return heapq.nlargest(10, row, key=row.get)


def contexts(table, frequency):
    """Of the strongest contexts of words seen 100 times: the share of stop words, and the median
    frequency."""
    stop_words = dict(frequency.most_common(50))
    found = [c for w, n in frequency.items() if n >= 100 for c in strongest(table[w])]
    return fmean(c in stop_words for c in found), median(frequency[c] for c in found)


if __name__ == "__main__":
    weightings = {"counts": term_counts, "raw tf-idf": lambda texts: tfidf(texts, raw_tf)}
    for name, weighting in (weightings | {"tf-idf": tfidf}).items():
        means, strays = genres(weighting)
        print(name, *(f"{mean:.3f}" for mean in means), "nearest to the other kind:", strays)
    counts, frequency = cooccurrence(list(plays().values()), 2), Counter(chain(*plays().values()))
    tables = {"counts": counts} | {f"PPMI, α = {a}": sparse_ppmi(counts, a) for a in (1, 0.75)}
    for name, table in tables.items():
        print("{}: {:.3f}, {:g};".format(name, *contexts(table, frequency)), end=" ")
        print("sword:", *strongest(table["sword"])[:5])
