"""Does a small window find similar words, and a large one related words?"""

from collections import Counter
from itertools import chain
from statistics import fmean

from tests.tools.experiments.corpora import paragraphs, ratings, text
from vsem_ref import cooccurrence, spearman
from vsem_ref.formulas.pmi import sparse_ppmi
from vsem_ref.formulas.vectors import sparse_cosine

MIN_COUNT = 50


def parts_of_speech():
    """SimLex-999 marks each of its words as a noun, a verb or an adjective."""
    rows = [line.split("\t") for line in text("eval/SimLex-999-original.txt").splitlines()[1:]]
    return {word: row[2] for row in rows for word in row[:2]}


def nearest(rows, word, among, k):
    others = [w for w in among if w != word]
    return sorted(others, key=lambda w: -sparse_cosine(rows[word], rows[w]))[:k]


if __name__ == "__main__":
    corpus = paragraphs()
    words = dict.fromkeys(w for w, n in Counter(chain(*corpus)).items() if n >= MIN_COUNT)
    part = {word: tag for word, tag in parts_of_speech().items() if word in words}
    print(len(words), "words;", len(part), "with a part of speech")
    for window in 1, 2, 5, 10:
        table = cooccurrence(corpus, window)
        kept = {w: {c: n for c, n in table[w].items() if c in words} for w in words}
        rows = sparse_ppmi(kept, alpha=0.75)
        print(f"window {window}")
        for name in "simlex999.txt", "wordsim353.tsv":
            rated = [(a, b, r) for a, b, r in ratings(name) if a in words and b in words]
            cosines = [sparse_cosine(rows[a], rows[b]) for a, b, _ in rated]
            print(f"  {name}: {spearman(cosines, [r for *_, r in rated]):.3f} on {len(rated)}")
        alike = [part[w] == part[n] for w in part for n in nearest(rows, w, part, 5)]
        print(f"  neighbours with the same part of speech: {fmean(alike):.3f}")
        for word in "school", "cuba":
            print(f"  {word}:", *nearest(rows, word, words, 6), flush=True)
